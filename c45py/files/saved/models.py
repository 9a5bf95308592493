"""Loading and saving a model of either kind."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from c45py.core.errors import InputError
from c45py.core.schema import Kind, Schema
from c45py.core.text import as_bytes
from c45py.files.atomic import write_files
from c45py.files.names import CLASS_NAME_COMMENT, names_text, read_names
from c45py.files.problem import load_schema
from c45py.files.saved.format import check_savable
from c45py.files.saved.outdated import renewed_names
from c45py.files.saved.rules import read_rules, rules_chunks
from c45py.files.saved.trees import read_tree, read_unpruned, tree_chunks
from c45py.files.source import Source
from c45py.model.ruleset import Ruleset
from c45py.model.tree import Tree


def load_model(source: Source, suffix: Literal["tree", "unpruned", "rules"]) -> tuple[Tree | Ruleset, Schema]:
    """A model and its schema. Of several unpruned trees, it is the first."""
    schema = load_schema(source)
    if suffix == "unpruned":
        trees, schema = read_unpruned(source.stem, schema)
        return trees[0], schema
    return read_rules(source.stem, schema) if suffix == "rules" else read_tree(source.stem, schema)


def save_model(stem: str, model: Tree | Ruleset, unpruned: list[Tree], schema: Schema) -> None:
    """Write all that `load_model` needs. It never replaces a names file that the user wrote or that has data."""
    names_file = f"{stem}.names"
    check_savable(schema, names_file)
    files: dict[str, Iterable[bytes | memoryview]] = {}
    if unpruned:
        files[f"{stem}.unpruned"] = tree_chunks(unpruned, schema)
    if isinstance(model, Tree):
        files[f"{stem}.tree"] = tree_chunks([model], schema)
    else:
        files[f"{stem}.rules"] = rules_chunks(model, schema)
    exists = Path(names_file).exists()
    if not (exists and _declares(read_names(names_file), schema)):
        if exists and not _was_saved_with_a_model(stem):
            raise InputError(
                f"{names_file}: it declares other attributes or classes than the model's; use another stem"
            )
        files = {names_file: [renewed_names(stem, as_bytes(names_text(schema)), files)], **files}
    write_files(files)


def _declares(declared: Schema, schema: Schema) -> bool:
    if declared.classes not in ((), schema.classes) or len(declared.attributes) != len(schema.attributes):
        return False
    return all(
        (theirs.name, theirs.collected) == (ours.name, ours.collected)
        and (ours.kind is Kind.IGNORED or ours.collected or theirs == ours)
        for theirs, ours in zip(declared.attributes, schema.attributes, strict=True)
    )


def _was_saved_with_a_model(stem: str) -> bool:
    is_ours = Path(f"{stem}.names").read_bytes().startswith(as_bytes(CLASS_NAME_COMMENT))
    return is_ours and not Path(f"{stem}.data").exists()
