"""What release 8's saved trees and rules have in common: 16-bit counts, and the collected values at the end."""

import struct
from dataclasses import replace
from typing import NamedTuple

from c45py.core.errors import InputError
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.text import as_bytes, as_text, shown
from c45py.files.saved.file_bytes import FileBytes

MOST_COUNTED = 32_767
CUT_SHORT = "it ends too soon"
CONTINUOUS, UNTESTED = -1, 0

_COUNTS = struct.Struct("<hh")
_LENGTH = struct.Struct("<i")


class Misfit(Exception):
    """Why some bytes are not a model for this schema."""


class Saved(NamedTuple):
    content: FileBytes
    end: int
    """Where the last model ends, and its collected values start."""
    schema: Schema
    """With those values."""


def check_savable(schema: Schema, names_file: str) -> None:
    """Refuse a problem whose models the file format cannot hold. Call this before learning."""
    counts = [(len(schema.classes), "classes", "merge some"), (len(schema.attributes), "attributes", "remove some")]
    counts += [
        (len(each.values), f"values of {shown(each.name)}", "merge some, or ignore it") for each in schema.attributes
    ]
    for count, things, mend in counts:
        if count > MOST_COUNTED:
            raise InputError(
                f"{names_file}: there are {count:,} {things}, and release 8's files can hold {MOST_COUNTED:,}; "
                f"{mend}, or use `c45py learn`"
            )


def value_counts(schema: Schema) -> list[int]:
    """For each attribute, its number of values, or CONTINUOUS, or UNTESTED."""
    by_kind = {Kind.CONTINUOUS: CONTINUOUS, Kind.IGNORED: UNTESTED}
    return [by_kind.get(attribute.kind, len(attribute.values)) for attribute in schema.attributes]


def collected_values(schema: Schema) -> bytes:
    """The values of the `discrete` attributes, which follow each model."""
    parts = []
    next_counts = [*(len(attribute.values) for attribute in schema.attributes[1:]), 0]
    for attribute, next_count in zip(schema.attributes, next_counts, strict=False):
        if attribute.collected:
            parts.append(_COUNTS.pack(len(attribute.values), next_count))
            parts += [_LENGTH.pack(len(value) + 1) + value + b"\0" for value in map(as_bytes, attribute.values)]
    return b"".join(parts)


def with_collected_values(content: FileBytes, schema: Schema) -> Saved:
    """The size of a group test depends on these values, so they are read first, from the end backwards."""
    attributes, end = list(schema.attributes), content.size
    for number, attribute in reversed(list(enumerate(attributes))):
        if attribute.collected:
            values, end = _values_before(content, end, attribute)
            if values and attribute.values and attribute.values != values:
                raise Misfit(f"the data now have other values of {shown(attribute.name)}, or another order of them")
            attributes[number] = replace(attribute, values=values or attribute.values)
    return Saved(content, end, replace(schema, attributes=tuple(attributes)))


def _values_before(content: FileBytes, end: int, attribute: Attribute) -> tuple[tuple[str, ...], int]:
    """The longest run of values that ends here and has its count before it, and where that count stands."""
    values: list[bytes] = []
    found = None
    while end >= _COUNTS.size:
        if _COUNTS.unpack(content.read(end - _COUNTS.size, end).ljust(_COUNTS.size))[0] == len(values):
            found = len(values), end - _COUNTS.size
        # The high byte of a value's length is the last NUL before its own.
        start = content.last_nul(end - 1) + 1
        if (
            not content.has(b"\0", end - 1)
            or start < _LENGTH.size
            or not content.has(_LENGTH.pack(end - start), start - _LENGTH.size)
        ):
            break
        values.append(content.read(start, end - 1))
        end = start - _LENGTH.size
    if found is None:
        raise Misfit(f"it does not end with the values of {shown(attribute.name)}")
    count, end = found
    return tuple(as_text(value) for value in reversed(values[:count])), end
