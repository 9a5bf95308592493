"""`STEM.tree` and `STEM.unpruned`, in release 8's binary format."""

from collections.abc import Iterable, Iterator

from c45py.core.schema import Schema
from c45py.files.saved.format import Misfit, collected_values, opened
from c45py.files.saved.tree_encoder import TreeEncoder
from c45py.model.tree import Tree

TREE_MARK = b"\n"


def tree_chunks(trees: Iterable[Tree], schema: Schema) -> Iterator[bytes]:
    """The content of either file. The schema is that of the training cases."""
    collected = collected_values(schema)
    for tree in trees:
        yield TREE_MARK
        yield from TreeEncoder(tree, schema).chunks()
        yield collected


def read_tree(stem: str, schema: Schema) -> tuple[Tree, Schema]:
    """The tree in `STEM.tree`, and the schema with the values that were collected for it."""
    trees, schema = _read(stem, "tree", schema)
    return trees[0], schema


def read_unpruned(stem: str, schema: Schema) -> tuple[list[Tree], Schema]:
    """Each trial's tree in `STEM.unpruned`. If the schema has collected values, they must be the file's."""
    return _read(stem, "unpruned", schema)


def _read(stem: str, suffix: str, schema: Schema) -> tuple[list[Tree], Schema]:
    from c45py.files.saved.tree_decoder import TreeDecoder

    with opened(stem, suffix, "tree", schema) as file:
        collected = file.content[file.end :]
        trees: list[Tree] = []
        at = 0
        while file.content.startswith(TREE_MARK, at):
            tree, at = TreeDecoder(file, at + len(TREE_MARK)).decode()
            trees.append(tree)
            if not file.content.startswith(collected, at):
                break
            at += len(collected)
        if not trees:
            raise Misfit("it does not start with a tree")
        if at < len(file.content) or (suffix == "tree" and len(trees) > 1):
            raise Misfit("something else follows a tree")
    return trees, file.schema
