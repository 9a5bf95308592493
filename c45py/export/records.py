"""A model as data: all of it in JSON, or a row for each leaf or rule in CSV."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.spelling import number_text, short, written_number
from c45py.export.outline import Node, outline, path_text
from c45py.export.spreadsheet import csv_cell
from c45py.export.wording import conditions_text, probability_names, six_places
from c45py.model.base import Model
from c45py.model.conditions import Condition, TestKind
from c45py.model.oblique import ObliqueModel
from c45py.model.rules_model import RulesModel
from c45py.model.ruleset import Rule
from c45py.model.sums import Sums
from c45py.model.tree import Tree
from c45py.model.tree_model import TreeModel

JSON_VERSION = 1


def tree_json(model: TreeModel) -> Iterator[str]:
    """The nodes are a flat list, since JSON parsers limit nesting."""
    tree, schema = model.tree, model.test_schema
    lists: dict[str, Iterable[object]] = {"nodes": (_node(node, tree, schema) for node in outline(model))}
    if isinstance(model, ObliqueModel):
        lists["sums"] = sum_records(model.sums, schema)
    return document("tree", model, lists)


def rules_json(model: RulesModel) -> Iterator[str]:
    ruleset, schema = model.ruleset, model.schema
    rules = (_rule(rule, schema) for rule in ruleset.rules)
    return document("rules", model, {"rules": rules}, default_class=schema.classes[ruleset.default])


def model_json(model: Model) -> Iterator[str]:
    """A model of any other kind, as the parts that its file holds."""
    parts = {
        name: np.where(np.isnan(part), np.array(None), part).tolist() if isinstance(part, np.ndarray) else part
        for name, part in model.parts().items()
    }
    return document(model.kind, model, {}, parts=parts)


def document(kind: str, model: Model, lists: dict[str, Iterable[object]], **fields: object) -> Iterator[str]:
    """One object, with a line for each field and for each item of the long lists."""
    schema, importances = model.schema, model.importances
    head: dict[str, object] = {"model": kind, "version": JSON_VERSION}
    if schema.target is None:
        head |= {"class_name": schema.class_name, "classes": schema.classes}
        fields["costs"] = None if model.costs is None else model.costs.tolist()
    else:
        head["target"] = schema.target_attribute.name
    fields["importances"] = None if importances is None else list(map(six_places, importances))
    yield "{" + ",".join(f'\n  "{key}": {json.dumps(value)}' for key, value in (head | fields).items())
    for key, items in {"attributes": map(_attribute, schema.attributes), **lists}.items():
        yield f',\n  "{key}": ['
        for place, item in enumerate(items):
            yield f"{',' * (place > 0)}\n    {json.dumps(item)}"
        yield "\n  ]"
    yield "\n}\n"


def _attribute(attribute: Attribute) -> dict[str, Any]:
    values = {"values": attribute.values} if attribute.kind is Kind.NOMINAL else {}
    form = {"unit": attribute.unit, "date_format": attribute.date_format, "origin": attribute.origin}
    return {"name": attribute.name, "type": attribute.kind.value, **values, **{k: v for k, v in form.items() if v}}


def _number(held: float, attribute: Attribute) -> float:
    return written_number(held, attribute) if attribute.origin else held


def _node(node: Node, tree: Tree, schema: Schema) -> dict[str, Any]:
    index = node.index_in_tree
    record: dict[str, Any] = {
        "id": node.number,
        "parent": node.parent,
        "condition": node.condition and condition_record(node.condition, schema),
        "class": schema.classes[node.label],
        "weight": node.weight,
        "class_weights": node.class_weights,
        "probabilities": list(map(six_places, node.probabilities)),
        "errors": float(tree.errors[index]),
        "children": node.children,
    }
    if tree.unknown_branch[index]:
        record["unknown"] = node.children[tree.unknown_branch[index] - 1]
    if tree.lower[index] != tree.upper[index]:
        attribute = schema.attributes[tree.attribute[index]]
        record["soft_range"] = [
            _number(float(end), attribute) if np.isfinite(end) else None
            for end in (tree.lower[index], tree.upper[index])
        ]
    return record


def sum_records(sums: Sums, schema: Schema) -> Iterator[dict[str, Any]]:
    """The schema ends with an attribute for each sum."""
    for number, own in enumerate(schema.attributes[len(schema.attributes) - sums.size :]):
        terms = []
        for term in sums.terms(number):
            attribute = schema.attributes[term.attribute]
            value = {"value": attribute.values[term.indicated]} if term.indicated >= 0 else {}
            figures = {"coefficient": term.coefficient, "centre": term.centre + attribute.origin}
            terms.append({"attribute": attribute.name, **value, **figures})
        yield {"name": own.name, "terms": terms}


def _rule(rule: Rule, schema: Schema) -> dict[str, Any]:
    conditions = [condition_record(condition, schema) for condition in rule.conditions]
    return {"number": rule.number, "conditions": conditions, "class": schema.classes[rule.label], "error": rule.error}


def condition_record(condition: Condition, schema: Schema) -> dict[str, Any]:
    test = condition.test
    attribute = schema.attributes[test.attribute]
    if test.kind is TestKind.THRESHOLD:
        start = {"attribute": attribute.name, "operator": ">" if condition.branch else "<="}
        if test.is_of_presence:
            text = {"cut_text": short(test.cut)} if attribute.has_form else {}
            return {**start, "cut": test.cut, **text, "known": not condition.branch}
        text = {"cut_text": number_text(test.cut, attribute)} if attribute.has_form else {}
        return {**start, "cut": _number(test.cut, attribute), **text}
    return {"attribute": attribute.name, "operator": "in", "values": condition.value_names(attribute)}


def tree_csv(model: TreeModel) -> Iterator[str]:
    tree, schema = model.tree, model.test_schema
    nodes = outline(model)
    yield ",".join(["node,conditions,class,confidence,cases,errors", *map(csv_cell, probability_names(schema.classes))])
    yield "\n"
    for leaf in nodes:
        if not leaf.test:
            start = _row(leaf.number, path_text(leaf, nodes, schema), leaf.label, schema)
            errors = float(tree.errors[leaf.index_in_tree])
            probabilities = "".join(f",{six_places(share):g}" for share in leaf.probabilities)
            yield f"{start},{six_places(leaf.confidence):g},{short(leaf.weight)},{short(errors)}{probabilities}\n"


def rules_csv(model: RulesModel) -> Iterator[str]:
    ruleset, schema = model.ruleset, model.schema
    yield "rule,conditions,class,confidence\n"
    for rule in ruleset.rules:
        start = _row(rule.number, conditions_text(rule.conditions, schema), rule.label, schema)
        yield f"{start},{six_places(rule.confidence):g}\n"
    yield f"{_row('default', '', ruleset.default, schema)},\n"


def _row(name: int | str, conditions: str, label: int, schema: Schema) -> str:
    return f"{name},{csv_cell(conditions)},{csv_cell(schema.classes[label])}"
