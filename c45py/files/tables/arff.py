"""Weka's ARFF files, whose header declares each column's type."""

import re
from collections.abc import Iterator

from c45py.core.errors import InputError
from c45py.core.run import NoteObserver
from c45py.core.schema import Attribute, Kind
from c45py.core.text import shown
from c45py.files.blocks import BlockReader
from c45py.files.cells import Quoted, is_unknown
from c45py.files.dialect import Dialect
from c45py.files.tables.table import Header

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = rf"(?i)@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)"
ESCAPE = r"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|(.))"
CONTROL_ESCAPES = {"n": "\n", "r": "\n", "t": "\t"}
NUMERIC_TYPES = ("numeric", "real", "integer")


class ArffDialect(Dialect):
    comment = "%"
    quotes = "'\""
    escape = "\\"

    def text_of(self, spelling: str) -> str:
        text = spelling.strip()
        if not re.fullmatch(QUOTED, text):
            return text
        return Quoted(re.sub(ESCAPE, _unescaped, text[1:-1]))

    def miscount_hint(self, row: str, count: int, width: int) -> str:
        if row.startswith("{"):
            return "; sparse rows are not supported, so save the file through Weka's SparseToNonSparse filter"
        if row.rstrip().endswith("}"):
            return "; weights in braces are not supported"
        return "; values need commas between them" if count < width else super().miscount_hint(row, count, width)


def _unescaped(escape: re.Match[str]) -> str:
    octal, character = escape.groups()
    return chr(int(octal, 8)) if octal else CONTROL_ESCAPES.get(character, character)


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
            _refuse_sparse(reader.name, *((line, row) if row else next(statements, (line, ""))))
            reader.skip_lines(line - bool(row))
            if row:
                reader.skip_past(b"@data")
            return Header(names, declared, place), ArffDialect()
        if text.lower().startswith("@relation"):
            continue
        match = re.fullmatch(ATTRIBUTE, text)
        if not match:
            raise InputError(f"{place}: {shown(text)} is not @relation, @attribute or @data")
        name, kind = ArffDialect().text_of(match[1]).strip(), match[2]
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


def _refuse_sparse(path: str, line: int, row: str) -> None:
    if row.startswith("{") and row.endswith("}"):
        raise InputError(f"{path}:{line}: {ArffDialect().miscount_hint(row, 0, 0).removeprefix('; ')}")


def _attribute(name: str, kind: str, place: str, note: NoteObserver) -> Attribute:
    if kind.startswith("{") and kind.endswith("}"):
        spellings = re.findall(rf"{QUOTED}|[^\s,][^,]*", kind[1:-1])
        values = [str(text) for text in map(ArffDialect().text_of, spellings) if not is_unknown(text)]
        return Attribute(name, Kind.NOMINAL, tuple(dict.fromkeys(values)))
    word = re.split(r"[\s\[(]", kind.lower(), maxsplit=1)[0]
    if word in NUMERIC_TYPES:
        return Attribute(name, Kind.CONTINUOUS)
    if word == "string":
        return Attribute(name, Kind.NOMINAL, collected=True)
    if word == "date":
        note(f"{place}: {shown(name)} holds dates, and is ignored")
        return Attribute(name, Kind.IGNORED)
    raise InputError(f"{place}: {shown(name)} has the type {shown(kind)}, which is not supported")
