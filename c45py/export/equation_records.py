"""A model tree or a linear model as data: all of it in JSON, or a row for each leaf in CSV."""

from collections.abc import Iterator
from typing import Any

from c45py.core.predicted_dates import iso_text
from c45py.core.schema import Schema
from c45py.core.spelling import short
from c45py.export.outline import Node, outline, path_text
from c45py.export.records import condition_record, document
from c45py.export.spreadsheet import csv_cell
from c45py.model.equations import is_measured_from_centre
from c45py.model.regression import RegressionModel
from c45py.model.sums import Term
from c45py.report.equations import equation_text


def regression_json(model: RegressionModel) -> Iterator[str]:
    nodes = (_node(node, model) for node in outline(model))
    return document(model.kind, model, {"nodes": nodes}, bounds=model.bounds)


def _node(node: Node, model: RegressionModel) -> dict[str, Any]:
    index = node.index_in_tree
    record = {
        "id": node.number,
        "parent": node.parent,
        "condition": node.condition and condition_record(node.condition, model.schema),
        "weight": node.weight,
        "mean": float(model.means[index]),
        "rmse": float(short(model.tree.errors[index])),
        "children": node.children,
    }
    if node.test:
        return record | {"unknown": node.children[model.tree.unknown_branch[index] - 1]}
    intercept, terms = model.equation(index)
    return record | {"intercept": intercept, "terms": [_term(term, model.schema) for term in terms]}


def _term(term: Term, schema: Schema) -> dict[str, Any]:
    attribute = schema.attributes[term.attribute]
    value = {"value": attribute.values[term.indicated]} if term.indicated >= 0 else {}
    centre = term.centre + attribute.origin
    start = {"from": centre} if is_measured_from_centre(attribute) else {}
    return {"attribute": attribute.name, **value, "coefficient": term.coefficient, **start, "unknown": centre}


def regression_csv(model: RegressionModel) -> Iterator[str]:
    nodes, schema, target = outline(model), model.schema, model.schema.target_attribute
    yield "node,conditions,equation,cases,mean,rmse\n"
    for leaf in (node for node in nodes if not node.test):
        index = leaf.index_in_tree
        texts = ",".join(map(csv_cell, (path_text(leaf, nodes, schema), equation_text(model.equation(index), schema))))
        mean = iso_text(model.means[index], target) if target.date_format else model.means[index]
        yield f"{leaf.number},{texts},{short(leaf.weight)},{mean},{short(model.tree.errors[index])}\n"
