"""Any model as text, with no subtree or digit left out."""

from collections.abc import Iterator
from dataclasses import replace

from c45py.core.text import as_text, counted
from c45py.model.base import Model
from c45py.model.regression import RegressionModel
from c45py.model.rules_model import RulesModel
from c45py.model.tree_model import TreeModel
from c45py.report.equations import regression_model_text
from c45py.report.rules.text import ruleset_text
from c45py.report.tree import tree_text


def model_text(model: Model) -> Iterator[str]:
    schema = replace(model.test_schema if isinstance(model, TreeModel) else model.schema, release8=False)
    if isinstance(model, RegressionModel):
        yield from regression_model_text(model)
    elif isinstance(model, TreeModel):
        yield from map(as_text, tree_text(model.tree, schema, whole=True, plain=model.is_plain))
        if model.tree.unknown_branch.any():
            yield "An unknown value takes the branch that says so, or else the one with more cases.\n"
    elif isinstance(model, RulesModel):
        yield ruleset_text(model.ruleset, schema).lstrip("\n")
    else:
        yield f"A{'n' * (model.kind[0] in 'aeiou')} {model.kind} model, of {size_text(model)}\n"


def size_text(model: Model) -> str:
    return counted(model.size, model.size_unit)
