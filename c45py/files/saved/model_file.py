"""The file that holds any model and all that it needs: a zip archive of `model.json` and the model's raw arrays."""

import io
import json
import re
import zipfile
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np

from c45py.core.arrays import AnyArray
from c45py.core.cases import MOST_COST
from c45py.core.dates import is_date_format
from c45py.core.errors import InputError
from c45py.core.read_options import ReadOptions
from c45py.core.schema import CURRENCIES, Attribute, Kind, Schema
from c45py.core.text import as_bytes
from c45py.core.workers import slices
from c45py.model.base import KINDS, InPieces, Model, imported, require

FORMAT = "c45py model"
VERSION = 5
CONTENTS = "model.json"
BYTES_AT_ONCE = 1 << 18
ARRAY_TYPES = ("<f4", "<f8", "<i4", "<i8")
# What a library or a model's own check may raise on bytes that are not what they claim to be.
DAMAGE = (
    *(zipfile.BadZipFile, EOFError, OSError, NotImplementedError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
)


class _NewerFile(Exception):
    pass


class _UncopiedFile(io.BytesIO):
    """It keeps what is written by its place, since copying a forest's arrays takes longer than saving them."""

    def __init__(self) -> None:
        self.chunks: dict[int, memoryview] = {}

    def write(self, chunk: Any) -> int:
        self.chunks[self.tell()] = memoryview(chunk)  # zipfile writes each header twice
        self.seek(len(chunk), io.SEEK_CUR)
        return len(chunk)


def model_bytes(model: Model) -> bytes:
    return b"".join(model_chunks(model))


def model_chunks(model: Model) -> list[memoryview]:
    """The same for the same model, on any day and any machine."""
    parts = model.parts() | ({} if model.costs is None else {"costs": model.costs})
    arrays = {name: _pieces(parts.pop(name)) for name in list(parts) if isinstance(parts[name], np.ndarray | InPieces)}
    contents = {
        "format": FORMAT,
        "version": VERSION,
        "kind": model.kind,
        "learner": model.learner,
        "settings": model.settings,
        "schema": _schema_record(model.schema),
        "parts": parts,
        "arrays": {
            name: {"type": pieces[0].dtype.str, "shape": (sum(map(len, pieces)), *pieces[0].shape[1:])}
            for name, pieces in arrays.items()
        },
    }
    with zipfile.ZipFile(file := _UncopiedFile(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(CONTENTS), json.dumps(contents, allow_nan=False))
        for name, pieces in arrays.items():
            header = zipfile.ZipInfo(name)
            header.file_size = sum(piece.nbytes for piece in pieces)
            with archive.open(header, "w") as member:
                for piece in pieces:
                    member.write(piece.reshape(-1).view(np.uint8).data)
    return list(file.chunks.values())


def _pieces(part: AnyArray | InPieces) -> list[AnyArray]:
    pieces = part if isinstance(part, InPieces) else [part]
    return [np.ascontiguousarray(piece, pieces[0].dtype.newbyteorder("<")) for piece in pieces]


def read_model(file: BinaryIO, path: str) -> Model:
    file = file if file.seekable() else io.BytesIO(file.read())
    try:
        with zipfile.ZipFile(file) as archive:
            # Members that are packed, or that overlap, could fill the memory.
            require(all(member.compress_type == zipfile.ZIP_STORED for member in archive.infolist()))
            require(sum(member.file_size for member in archive.infolist()) <= file.seek(0, io.SEEK_END))
            return _model(json.loads(archive.read(CONTENTS)), archive)
    except _NewerFile as newer:
        raise InputError(f"{path}: a later version of c45py saved it ({newer}); upgrade, or learn it again") from None
    except DAMAGE:
        raise InputError(f"{path}: it is damaged, or is not a c45py model; learn it again") from None


def _model(contents: dict[str, Any], archive: zipfile.ZipFile) -> Model:
    require(contents["format"] == FORMAT and contents["version"] >= 1)
    if contents["version"] > VERSION:
        raise _NewerFile(f"in format {int(contents['version'])}, and this one reads {VERSION}")
    if contents["kind"] not in KINDS:
        raise _NewerFile("this one has no such kind of model")
    parts = dict(contents["parts"])
    for name, layout in contents["arrays"].items():
        require(layout["type"] in ARRAY_TYPES)
        array = _member_bytes(archive, name).view(layout["type"]).reshape(layout["shape"])
        parts[name] = array.astype(array.dtype.newbyteorder("="), copy=False)
    kind, schema = imported(KINDS[contents["kind"]]), _schema(contents["schema"])
    require(schema.classes or kind.outcome != "class")
    require((schema.target is not None) == (kind.outcome == "prediction"))
    if (costs := parts.pop("costs", None)) is not None:
        require(costs.shape == (len(schema.classes),) * 2 and kind.outcome == "class")
        require(costs.dtype == np.float64 and ((costs >= 0) & (costs <= MOST_COST)).all())
    model: Model = kind.from_parts(schema, parts)
    return replace(model, costs=costs, learner=_text(contents["learner"]), settings=dict(contents["settings"]))


def _member_bytes(archive: zipfile.ZipFile, name: str) -> AnyArray:
    """Read in pieces, so that memory holds them once."""
    array = np.empty(archive.getinfo(name).file_size, np.uint8)
    with archive.open(name) as member:
        for piece in slices(len(array), BYTES_AT_ONCE):
            array.data[piece] = member.read(BYTES_AT_ONCE)
    return array


def _schema_record(schema: Schema) -> dict[str, Any]:
    plain = all(
        isinstance(value, str | int | float) and value not in (np.inf, -np.inf) for value in schema.class_values
    )
    stated = {name: value for name, value in vars(schema).items() if name != "target" or value is not None}
    return stated | {
        "attributes": [vars(attribute) | {"kind": attribute.kind.value} for attribute in schema.attributes],
        "read_options": schema.read_options._asdict(),
        "class_values": schema.class_values if plain else (),
    }


def _schema(record: dict[str, Any]) -> Schema:
    attributes = tuple(
        Attribute(**each | {"name": _text(each["name"]), "kind": Kind(each["kind"]), "values": _texts(each["values"])})
        for each in record["attributes"]
    )
    options = ReadOptions(**{name: _option(value) for name, value in record["read_options"].items()})
    record |= {"classes": _texts(record["classes"]), "class_name": _text(record["class_name"])}
    record |= {"attributes": attributes, "read_options": options, "class_values": tuple(record["class_values"])}
    schema = Schema(**record)
    require(len(schema.class_values) in (0, len(schema.classes)) and type(schema.release8) is bool)
    require(schema.class_column is None or range(len(attributes))[schema.class_column] == schema.class_column)
    require(
        schema.target is None or (type(schema.target) is int and schema.target in schema.numbers_of(Kind.CONTINUOUS))
    )
    require(all(each.kind is Kind.NOMINAL or not each.values for each in attributes))
    require(options == options.checked() and type(options.nominal) is type(options.ignore) is tuple)
    require(type(options.continuous) is type(options.unknown) is tuple and type(schema.decimal_comma) is bool)
    require(type(options.no_header) is bool and type(options.date_format) is tuple)
    require(all(map(_is_sound, attributes)))
    _text(options.target or "")
    _text(options.weight or "")
    return schema


def _is_sound(attribute: Attribute) -> bool:
    """Whether it says how its numbers are written in a way that reading them can take."""
    return (
        bool(re.fullmatch(rf"#?|[{CURRENCIES}]\s?#|#\s?[{CURRENCIES}%]", attribute.unit))
        and attribute.mark in (".", ",")
        and (attribute.date_format == "" or (is_date_format(attribute.date_format) and not attribute.unit))
        and type(attribute.origin) is float
        and abs(attribute.origin) < 2.0**128
        and (attribute.kind is not Kind.NOMINAL or not (attribute.has_form or attribute.origin))
    )


def _option(value: Any) -> Any:
    return _texts(value) if isinstance(value, list) else value if value is None or type(value) is bool else _text(value)


def _text(value: Any) -> str:
    as_bytes(value)
    return str(value)


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(map(_text, values))
