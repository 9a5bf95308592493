"""Names files: release 8's grammar, with the spellings that MLC++ and C5.0 added to it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from c45py.core.dates import ISO_FORMATS
from c45py.core.errors import InputError
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.text import nearest, shown
from c45py.files.scanner import NOT_TEXT, SNIFFED, LineFault, Name, escaped, read_text, scan_names

# Release 8 has no name for the class, so a table's is kept where release 8 does not look.
CLASS_NAME_COMMENT = "| class column: "
ORDERED = "[ordered]"
PLAIN_KINDS = {"continuous": Kind.CONTINUOUS, "ignore": Kind.IGNORED, "label": Kind.IGNORED}
C50_SELECTIONS = ("attributes included", "attributes excluded")
FOREIGN_COMMENTS = (";", "//", "#", "%", "/*")
MOST_LISTED = 1_000_000
COMMENT_HINT = "comments start with `|`"


class _Entry(NamedTuple):
    """A list of names, with the `name:` before it unless it is the list of classes."""

    name: str | None
    items: list[str]
    line: int


def read_names(path: str, encoding: str | None = None) -> Schema:
    """The schema that a file declares. Its classes are empty if they are to be collected from the data."""
    text = read_text(path, encoding)
    try:
        return parse_names(text)
    except LineFault as fault:
        raise InputError(f"{path}:{fault}") from None


def names_text(schema: Schema) -> str:
    """A names file that release 8 reads too, unless it has dates, for a schema whose class is the last column."""
    one_line = schema.class_name.replace("\\", r"\\").replace("\n", r"\n")
    lines = [CLASS_NAME_COMMENT + one_line, _list_text(schema.classes), ""]
    lines += [f"{escaped(attribute.name)}: {_type_text(attribute)}" for attribute in schema.attributes]
    return "\n".join(lines) + "\n"


def _list_text(names: tuple[str, ...]) -> str:
    return ", ".join(map(escaped, names)) + "."


def _type_text(attribute: Attribute) -> str:
    if attribute.kind is not Kind.NOMINAL:
        return f"{attribute.type_name}."
    if attribute.collected:
        return f"discrete {attribute.limit}." if attribute.limit else "discrete."
    return _list_text(attribute.values)


def parse_names(text: str) -> Schema:
    if "\0" in text[:SNIFFED]:
        raise LineFault(1, NOT_TEXT)
    entries = _entries(text)
    classes = next(entries, None)
    if classes is None:
        raise LineFault(1, "there are no names; the file must list the classes, and then the attributes")
    if classes.name is not None:
        raise LineFault(classes.line, f"the classes must come before {shown(classes.name + ':')}; {COMMENT_HINT}")
    declared: list[tuple[_Entry, Attribute]] = []
    selections: list[_Entry] = []
    for entry in entries:
        if entry.name is None:
            raise _stray_text(classes if not declared and _is_prose(classes) else entry)
        if entry.name.lower() in C50_SELECTIONS:
            selections.append(entry)
        else:
            declared.append((entry, _attribute(entry.name, entry)))
    if not declared or [classes.items] == [[entry.name] for entry, _ in declared]:
        raise LineFault(classes.line, "there is no attribute besides the class; declare each as `name: type.`")
    attributes = [attribute for _, attribute in declared]
    for selection in selections:
        attributes = _selected(attributes, selection, classes)
    for column, (entry, attribute) in enumerate(declared):
        if classes.items == [attribute.name]:
            if attribute.kind is Kind.CONTINUOUS:
                return Schema(tuple(attributes), (), attribute.name, target=column)
            if attribute.kind is not Kind.NOMINAL:
                raise LineFault(entry.line, f"the class {shown(attribute.name)} must be nominal; list its values")
            del attributes[column]
            place = column if column < len(attributes) else None
            return Schema(tuple(attributes), attribute.values, attribute.name, place)
    if classes.items == ["continuous"]:
        name = _class_name(text)
        return Schema((*attributes, Attribute(name, Kind.CONTINUOUS)), (), name, target=len(attributes))
    return Schema(tuple(attributes), () if classes.items == ["discrete"] else tuple(classes.items), _class_name(text))


def _selected(attributes: list[Attribute], selection: _Entry, classes: _Entry) -> list[Attribute]:
    """With those ignored that C5.0's `attributes included` or `excluded` leaves out. The class always stays."""
    names, listed = [attribute.name for attribute in attributes], set(selection.items)
    if stray := min(listed.difference(names), default=None):
        raise LineFault(selection.line, f"{shown(stray)} is not an attribute{nearest(stray, names)}")
    includes = str(selection.name).lower().endswith("included")
    return [
        each
        if (each.name in listed) == includes or classes.items == [each.name]
        else Attribute(each.name, Kind.IGNORED)
        for each in attributes
    ]


def _class_name(text: str) -> str:
    if not text.startswith(CLASS_NAME_COMMENT):
        return "class"
    one_line = text[len(CLASS_NAME_COMMENT) : text.find("\n")]
    return re.sub(r"\\(.)", lambda match: "\n" if match[1] == "n" else match[1], one_line)


def _entries(text: str) -> Iterator[_Entry]:
    names, lines = scan_names(text), text.split("\n")
    for first in names:
        if first.text.split()[:1] == ["config"] and first.end != "," and first.end != ":":
            raise _config_block(lines, first.line)
        if not first.text and first.end == ".":
            continue
        name, item = (first.text, next(names, None)) if first.end == ":" else (None, first)
        if item is None:
            raise LineFault(
                first.line, f"{shown(f'{name}:')} has no type; give it `continuous`, `ignore` or a list of values"
            )
        if name is not None and _is_formula(item, lines[first.line - 1]):
            raise LineFault(first.line, f"C5.0's `:=` definitions are not supported; compute {shown(name)} in the data")
        items = [item.text]
        while item.end == "," and (following := next(names, None)):
            item = following
            items.append(item.text)
            if len(items) > MOST_LISTED:
                raise LineFault(first.line, f"this list has over {MOST_LISTED:,} names, which is the limit")
        entry = _Entry(name, items, first.line)
        if item.end == ":":
            raise _misplaced_colon(entry, item)
        yield entry


def _is_formula(item: Name, line: str) -> bool:
    """A list of values may start with `=` too, as in `op: =, <, >.`"""
    return item.text.startswith("=") and (item.end != "," or (":=" in line and bool(re.search(r'[\s(\["]', item.text))))


def _config_block(lines: list[str], start: int) -> LineFault:
    block = re.split(r"endconfig|\}", "\n".join(lines[start - 1 :]), maxsplit=1)[0]
    label = re.search(r'(?i)\b(?:label|class)[ \t:=]+"?([^\n";|]+)', block)
    mend = f", and name the class by starting the file with {shown(label[1].rstrip(' .') + '.')}" if label else ""
    return LineFault(start, f"MLC++'s `config` blocks are not supported; remove this one{mend}")


def _misplaced_colon(entry: _Entry, item: Name) -> LineFault:
    if (entry.name or entry.items[0]).startswith(FOREIGN_COMMENTS):
        return _stray_text(entry)
    return LineFault(
        item.line,
        f"a colon follows {shown(item.text)} in a list; end the list before it with a period, "
        f"or write `\\:` for a colon in a value ({COMMENT_HINT})",
    )


def _is_prose(classes: _Entry) -> bool:
    """Whether what was taken for the classes is more likely the first line of some other text."""
    most_spaces = 0 if len(classes.items) == 1 else 3
    return classes.items[0].startswith(FOREIGN_COMMENTS) or any(item.count(" ") > most_spaces for item in classes.items)


def _stray_text(entry: _Entry) -> LineFault:
    start = entry.name or entry.items[0]
    return LineFault(entry.line, f"{shown(start)} is not a declaration such as `name: type.`; {COMMENT_HINT}")


def _attribute(name: str, entry: _Entry) -> Attribute:
    first, *others = entry.items
    if name.startswith((";", "//")):
        raise _stray_text(entry)
    if others:
        first = first.removeprefix(ORDERED).lstrip() if first.startswith(ORDERED) else first
        return Attribute(name, Kind.NOMINAL, (first, *others))
    if first in PLAIN_KINDS:
        return Attribute(name, PLAIN_KINDS[first])
    if collected := re.fullmatch(r"discrete\s*([0-9]{1,18})?", first):
        limit = int(collected[1]) if collected[1] else None
        if limit == 0:
            raise LineFault(entry.line, f"{shown(name)} is {shown(first)}, which allows no value; raise the number")
        return Attribute(name, Kind.NOMINAL, collected=True, limit=limit)
    if first in ISO_FORMATS:
        return Attribute(name, Kind.CONTINUOUS, date_format=ISO_FORMATS[first])
    if name.startswith(FOREIGN_COMMENTS):
        raise _stray_text(entry)
    raise LineFault(
        entry.line,
        f"{shown(name)} is declared {shown(first)}, which is not `continuous`, `discrete N`, `ignore` "
        f"or a list of two or more values ({COMMENT_HINT})",
    )
