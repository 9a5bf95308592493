"""Any model as text, with no subtree or digit left out."""

from collections.abc import Iterator
from dataclasses import replace

from c45py.core.text import as_text, counted
from c45py.model.base import Model
from c45py.model.rules_model import RulesModel
from c45py.model.tree_model import TreeModel
from c45py.report.rules.text import ruleset_text
from c45py.report.tree import tree_text


def model_text(model: Model) -> Iterator[str]:
    schema = replace(model.schema, release8=False)
    if isinstance(model, TreeModel):
        yield from map(as_text, tree_text(model.tree, schema, whole=True))
    elif isinstance(model, RulesModel):
        yield ruleset_text(model.ruleset, schema).lstrip("\n")
    else:
        yield f"A {model.kind} model, of {size_text(model)}\n"


def size_text(model: Model) -> str:
    return counted(model.size, model.size_unit)
