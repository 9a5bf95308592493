"""The formats that a model can be exported to. Each loads its code only when it is asked for."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import product

from c45py.core.errors import InputError
from c45py.core.text import as_bytes, require_utf8
from c45py.model.base import Model

# A module has a function `KIND_FORMAT` for each kind of model that can take the format, or `model_FORMAT` for any.
TEXT_FORMATS = {
    "text": "report.models",
    "json": "export.records",
    "csv": "export.records",
    "dot": "export.dot",
    "sql": "export.sql",
    "python": "export.python",
}
OWN_MODULES = {
    **dict.fromkeys([("cluster", "sql"), ("cluster", "python")], "export.cluster_code"),
    **dict.fromkeys([("ensemble", "json"), ("ensemble", "python")], "export.ensembles"),
    **dict.fromkeys(product(("model-tree", "linear"), ("json", "csv")), "export.equation_records"),
    **dict.fromkeys(product(("model-tree", "linear"), ("sql", "python")), "export.equation_code"),
    ("compact", "sql"): "export.compact_sql",
}
IMAGE_FORMATS = ("svg", "png", "pdf")
FORMATS = (*TEXT_FORMATS, *IMAGE_FORMATS)
OPTIONS = {"depth": ("dot", *IMAGE_FORMATS), "table": ("sql",), "keep": ("sql",)}
"""The formats that each option applies to."""
UNICODE_ONLY = {"json": "JSON", "sql": "SQL", "dot": "a picture"}

OptionValue = int | str | Sequence[str]


def export_text(model: Model, to: str, **options: OptionValue) -> Iterable[str]:
    writers = vars(import_module(f"c45py.{OWN_MODULES.get((model.kind, to), TEXT_FORMATS[to])}"))
    kind = model.family or model.kind
    write = writers.get(f"model_{to}") if to == "text" else writers.get(f"{kind}_{to}", writers.get(f"model_{to}"))
    if write is None:
        code = {"cluster": ", or for k-means as sql or python", "ensemble": ", or as python"}.get(kind, "")
        raise InputError(
            f"{'an' if kind == 'ensemble' else 'a'} {kind} model can be exported only as text or json{code}"
        )
    if to in UNICODE_ONLY:
        require_utf8(_names(model, everything=to == "json"), UNICODE_ONLY[to])
    pieces: Iterable[str] = write(model, **options)
    return pieces


def _names(model: Model, everything: bool) -> Iterator[str]:
    schema = model.schema
    yield from (schema.class_name, *model.classes)
    for number in range(len(schema.attributes)) if everything else sorted(model.tested):
        yield from (schema.attributes[number].name, *schema.attributes[number].values)


def export_bytes(model: Model, to: str, **options: OptionValue) -> Iterable[bytes]:
    if to in IMAGE_FORMATS:
        from c45py.export.picture import draw

        return [draw(export_text(model, "dot", **options), to)]
    return map(as_bytes, export_text(model, to, **options))
