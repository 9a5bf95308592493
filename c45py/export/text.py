"""A model as the reports print it, but with no subtree or digit left out."""

from collections.abc import Iterator
from dataclasses import replace

from c45py.core.schema import Schema
from c45py.core.text import as_text
from c45py.model.ruleset import Ruleset
from c45py.model.tree import Tree
from c45py.report import tree
from c45py.report.rules.text import ruleset_text


def tree_text(model: Tree, schema: Schema) -> Iterator[str]:
    return (as_text(chunk) for chunk in tree.tree_text(model, replace(schema, release8=False), whole=True))


def rules_text(model: Ruleset, schema: Schema) -> list[str]:
    return [ruleset_text(model, replace(schema, release8=False)).lstrip("\n")]
