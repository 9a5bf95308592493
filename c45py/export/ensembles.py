"""An ensemble as JSON, and as one Python function."""

from collections.abc import Iterator
from typing import Any

from c45py.core.schema import Schema
from c45py.core.spelling import short
from c45py.export import python
from c45py.export.matching import Matcher
from c45py.export.records import condition_record, document, sum_records
from c45py.model.conditions import Condition
from c45py.model.ensemble import EnsembleModel, Member
from c45py.model.sums import widened_schema

SOFTMAX = "    blend = [2.718281828459045 ** (total - max(blend)) for total in blend]\n"
LIKELIEST = "    best = blend.index(max(blend))\n"


def ensemble_json(model: EnsembleModel) -> Iterator[str]:
    names = {attribute.name for attribute in model.schema.attributes}
    prefix = next(prefix for marks in range(len(names) + 1) if not _starts_any(prefix := "sum" + "_" * marks, names))
    schema = widened_schema(model.schema, (f"{prefix}{number}" for number in range(model.members[0].sums.size)))
    trees = ({"sums": list(sum_records(each.sums, schema)), "nodes": _nodes(each, schema)} for each in model.members)
    return document("ensemble", model, {"trees": trees}, boosted=model.boosted)


def _starts_any(prefix: str, names: set[str]) -> bool:
    return any(name.startswith(prefix) and name[len(prefix) :].isdigit() for name in names)


def _nodes(member: Member, schema: Schema) -> list[dict[str, Any]]:
    tree = member.tree
    nodes: list[dict[str, Any]] = [
        {"condition": None, "weight": weight, "children": []} for weight in tree.weight.tolist()
    ]
    for number, node in enumerate(nodes):
        if children := list(tree.children(number)):
            node["children"], test = children, tree.test(number)
            node |= {"unknown": children[branch - 1]} if (branch := tree.unknown_branch[number]) else {}
            for branch, child in enumerate(children):
                nodes[child]["condition"] = condition_record(Condition(test, branch), schema)
        else:
            node["votes"] = member.votes[member.vote_rows[number]].tolist()
    return nodes


def ensemble_python(model: EnsembleModel) -> Iterator[str]:
    schema, matcher = model.schema, Matcher(model.schema, model.tested)
    yield python.trees_opening(model, matcher, f"{model.size} trees")
    for tree, sums, votes, vote_rows in model.members:
        leaves = [f"None, [{', '.join(map(short, vote))}], ()" for vote in votes.tolist()]
        yield f"        ({python.sums_table(sums, schema)}, (\n"
        for node, weight in enumerate(tree.weight.tolist()):
            fields = leaves[vote_rows[node]]
            if tree.branches[node]:
                fields = python.test_fields(tree.test(node), tree.children(node), len(schema.attributes), matcher)
                fields += f", {tree.children(node)[branch - 1]}" if (branch := tree.unknown_branch[node]) else ""
            yield f"            ({short(weight)}, {fields}),\n"
        yield "        )),\n"
    yield "    )\n" + python.READERS + python.TREE_WALK + SOFTMAX * model.boosted
    yield (LIKELIEST if model.costs is None else python.BY_COSTS.format(costs=model.costs.tolist())) + python.CLOSING
