"""The formats that a model can be exported to. Each loads its code only when it is asked for."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from c45py.core.schema import Schema
from c45py.core.text import as_bytes
from c45py.model.ruleset import Ruleset
from c45py.model.tree import Tree

# A module's functions are `tree_FORMAT` and `rules_FORMAT`.
TEXT_FORMATS = {
    "text": "text",
    "json": "records",
    "csv": "records",
    "dot": "dot",
    "sql": "sql",
    "python": "python",
}
IMAGE_FORMATS = ("svg", "png")
FORMATS = (*TEXT_FORMATS, *IMAGE_FORMATS)
OPTIONS = {"depth": ("dot", *IMAGE_FORMATS), "table": ("sql",), "keep": ("sql",)}
"""The formats that each option applies to."""

Option = int | str | Sequence[str]


def export_text(model: Tree | Ruleset, schema: Schema, to: str, **options: Option) -> Iterable[str]:
    module = import_module(f"c45py.export.{TEXT_FORMATS[to]}")
    write = getattr(module, f"{'tree' if isinstance(model, Tree) else 'rules'}_{to}")
    pieces: Iterable[str] = write(model, schema, **options)
    return pieces


def export_bytes(model: Tree | Ruleset, schema: Schema, to: str, **options: Option) -> Iterable[bytes]:
    if to in IMAGE_FORMATS:
        from c45py.export.picture import draw

        return [draw(export_text(model, schema, "dot", **options), to)]
    return map(as_bytes, export_text(model, schema, to, **options))
