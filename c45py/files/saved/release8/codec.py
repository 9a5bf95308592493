"""A model to and from the bytes of `STEM.tree`, `STEM.unpruned` or `STEM.rules`."""

from collections.abc import Iterable, Iterator
from typing import cast

from c45py.core.schema import Schema
from c45py.files.saved.file_bytes import FileBytes
from c45py.files.saved.release8.format import Misfit, Saved, collected_values, with_collected_values
from c45py.files.saved.release8.tree_encoder import TreeEncoder
from c45py.model.base import Model
from c45py.model.tree import Tree
from c45py.model.tree_model import TreeModel, UnprunedTrees

TREE_MARK = b"\n"


def encoded(model: Model) -> Iterator[bytes]:
    if isinstance(model, UnprunedTrees):
        return tree_chunks([trial.unpruned for trial in model.trials], model.schema)
    if isinstance(model, TreeModel):
        return tree_chunks([model.tree], model.schema)
    from c45py.files.saved.release8.rules import rules_chunks
    from c45py.model.rules_model import RulesModel

    return rules_chunks(cast(RulesModel, model).ruleset, model.schema)


def decoded(content: FileBytes, suffix: str, schema: Schema) -> Model:
    """The model's schema gains the values that were collected for it. Raises Misfit."""
    file = with_collected_values(content, schema)
    if suffix == "rules":
        from c45py.files.saved.release8.rules import decoded_rules
        from c45py.model.rules_model import RulesModel

        return RulesModel(schema=file.schema, ruleset=decoded_rules(file))
    trees = _decoded_trees(file)
    if suffix == "unpruned":
        return UnprunedTrees.of(file.schema, trees)
    if len(trees) > 1:
        raise Misfit("something else follows a tree")
    return TreeModel(schema=file.schema, tree=trees[0])


def tree_chunks(trees: Iterable[Tree], schema: Schema) -> Iterator[bytes]:
    """The content of either file. The schema is that of the training cases."""
    collected = collected_values(schema)
    for tree in trees:
        yield TREE_MARK
        yield from TreeEncoder(tree, schema).chunks()
        yield collected


def _decoded_trees(file: Saved) -> list[Tree]:
    from c45py.files.saved.release8.tree_decoder import TreeDecoder

    collected = file.content.read(file.end, file.content.size)
    trees: list[Tree] = []
    at = 0
    while file.content.has(TREE_MARK, at):
        tree, at = TreeDecoder(file, at + len(TREE_MARK)).decode()
        trees.append(tree)
        if not file.content.has(collected, at):
            break
        at += len(collected)
    if not trees:
        raise Misfit("it does not start with a tree")
    if at < file.content.size:
        raise Misfit("something else follows a tree")
    return trees
