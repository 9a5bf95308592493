"""`STEM.tree` and `STEM.unpruned`, in release 8's binary format."""

from collections.abc import Iterable, Iterator

from c45py.core.schema import Schema
from c45py.files.saved.release8.format import Misfit, Saved, collected_values
from c45py.files.saved.release8.tree_encoder import TreeEncoder
from c45py.model.tree import Tree

TREE_MARK = b"\n"


def tree_chunks(trees: Iterable[Tree], schema: Schema) -> Iterator[bytes]:
    """The content of either file. The schema is that of the training cases."""
    collected = collected_values(schema)
    for tree in trees:
        yield TREE_MARK
        yield from TreeEncoder(tree, schema).chunks()
        yield collected


def decoded_trees(file: Saved) -> list[Tree]:
    from c45py.files.saved.release8.tree_decoder import TreeDecoder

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
    if at < len(file.content):
        raise Misfit("something else follows a tree")
    return trees
