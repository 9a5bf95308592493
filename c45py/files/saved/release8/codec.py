"""A model to and from the bytes of `STEM.tree`, `STEM.unpruned` or `STEM.rules`."""

from collections.abc import Iterator
from typing import cast

from c45py.core.schema import Schema
from c45py.files.saved.release8.format import Misfit, with_collected_values
from c45py.files.saved.release8.trees import decoded_trees, tree_chunks
from c45py.model.base import Model
from c45py.model.tree_model import TreeModel, UnprunedTrees


def encoded(model: Model) -> Iterator[bytes]:
    if isinstance(model, UnprunedTrees):
        return tree_chunks([trial.unpruned for trial in model.trials], model.schema)
    if isinstance(model, TreeModel):
        return tree_chunks([model.tree], model.schema)
    from c45py.files.saved.release8.rules import rules_chunks
    from c45py.model.rules_model import RulesModel

    return rules_chunks(cast(RulesModel, model).ruleset, model.schema)


def decoded(content: bytes, suffix: str, schema: Schema) -> Model:
    """The model's schema gains the values that were collected for it. Raises Misfit."""
    file = with_collected_values(content, schema)
    if suffix == "rules":
        from c45py.files.saved.release8.rules import decoded_rules
        from c45py.model.rules_model import RulesModel

        return RulesModel(schema=file.schema, ruleset=decoded_rules(file))
    trees = decoded_trees(file)
    if suffix == "unpruned":
        return UnprunedTrees.of(file.schema, trees)
    if len(trees) > 1:
        raise Misfit("something else follows a tree")
    return TreeModel(schema=file.schema, tree=trees[0])
