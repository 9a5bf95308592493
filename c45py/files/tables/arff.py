"""Weka's ARFF files, whose header declares each column's type."""

import re
from collections.abc import Iterator

from c45py.core.dates import is_date_format
from c45py.core.errors import InputError
from c45py.core.run import NoteObserver
from c45py.core.schema import Attribute, Kind
from c45py.core.text import shown
from c45py.files.blocks import BlockReader
from c45py.files.cells import is_unknown
from c45py.files.dialect import Dialect
from c45py.files.tables.arff_rows import QUOTED, ArffDialect, value_of
from c45py.files.tables.dates import from_java
from c45py.files.tables.table import Header

ATTRIBUTE = rf"(?i)@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)"
DEFAULT_DATE_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"
NUMERIC_TYPES = ("numeric", "real", "integer")


def starts_as_arff(reader: BlockReader) -> bool:
    return next(_statements(reader), (0, ""))[1].lower().startswith("@relation")


def arff_header(reader: BlockReader, note: NoteObserver) -> tuple[Header, Dialect]:
    """Read the declarations, and leave the reader at the first row."""
    names: list[str] = []
    declared: dict[str, Attribute] = {}
    statements = _statements(reader)
    for line, text in statements:
        place = f"{reader.name}:{line}"
        if text.lower().startswith("@data"):
            if not names:
                break
            row = text[len("@data") :].strip()
            reader.skip_lines(line - bool(row))
            if row:
                reader.skip_past(b"@data")
            return Header(names, declared, place), ArffDialect(list(declared.values()))
        if text.lower().startswith("@relation"):
            continue
        match = re.fullmatch(ATTRIBUTE, text)
        if not match:
            raise InputError(f"{place}: {shown(text)} is not @relation, @attribute or @data")
        name, kind = value_of(match[1]).strip(), match[2]
        while kind.startswith("{") and not kind.endswith("}") and (more := next(statements, None)):
            kind += " " + more[1]
        if not name or name in declared:
            raise InputError(f"{place}: each attribute needs a name of its own, and {shown(name)} is not")
        names.append(name)
        declared[name] = _attribute(name, kind, place, note)
    raise InputError(f"{reader.name}: an ARFF file needs @attribute lines and then @data")


def _statements(reader: BlockReader) -> Iterator[tuple[int, str]]:
    """The lines that say something, without their comments."""
    for number, line in enumerate(reader.lines(), 1):
        text = re.sub(rf"({QUOTED})|%.*", r"\1", line) if "%" in line else line
        if text.strip():
            yield number, text.strip()


def _attribute(name: str, kind: str, place: str, note: NoteObserver) -> Attribute:
    if kind.startswith("{") and kind.endswith("}"):
        bare = r"[^\s,][^,]*" if "," in re.sub(QUOTED, "", kind) else r"\S+"
        spellings = re.findall(f"{QUOTED}|{bare}", kind[1:-1])
        values = [str(text) for text in map(value_of, spellings) if not is_unknown(text)]
        return Attribute(name, Kind.NOMINAL, tuple(dict.fromkeys(values)))
    word = re.split(r"[\s\[(]", kind.lower(), maxsplit=1)[0]
    if word in NUMERIC_TYPES:
        return Attribute(name, Kind.CONTINUOUS)
    if word == "string":
        return Attribute(name, Kind.NOMINAL, collected=True)
    if word == "date":
        date_format = from_java(value_of(kind[len(word) :]) or DEFAULT_DATE_PATTERN)
        if is_date_format(date_format):
            return Attribute(name, Kind.CONTINUOUS, date_format=date_format)
        note(f"{place}: {shown(name)} is ignored, since its pattern is not a date, a time, or both in that order")
        return Attribute(name, Kind.IGNORED)
    raise InputError(f"{place}: {shown(name)} has the type {shown(kind)}, which is not supported")
