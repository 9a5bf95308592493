"""Hierarchies of values, in the syntax of a names file: `warm colour: red, orange.`"""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations
from typing import NamedTuple

from c45py.core.errors import InputError, setting
from c45py.core.run import NoteObserver
from c45py.core.schema import Schema
from c45py.core.text import nearest, shown
from c45py.files.scanner import NOT_TEXT, LineFault, Name, read_text, scan_names


class _Group(NamedTuple):
    line: int
    members: list[Name]


def read_hierarchy(
    path: str, schema: Schema, *, declared: bool, note: NoteObserver, encoding: str | None = None
) -> dict[int, dict[str, frozenset[int]]]:
    """For each attribute's number, the groups of which it has all the values.

    A value that no attribute has is an error if the schema's values are `declared`. If they are only those
    that the cases happen to show, it is left out with a note.
    """
    numbers = [{value: n for n, value in reversed(list(enumerate(a.values)))} for a in schema.attributes]
    known = {value for values in numbers for value in values}
    try:
        groups = _groups(read_text(path, encoding))
        for line, name in _strangers(groups, known):
            if declared:
                raise LineFault(line, f"{shown(name)} is no group or value{nearest(name, [*sorted(known), *groups])}")
            note(f"{path}:{line}: no case has the value {shown(name)}, so it is left out")
        by_attribute: dict[int, dict[str, frozenset[int]]] = {}
        for name, values in _values_under(groups, known).items():
            owners = [number for number, own in enumerate(numbers) if values and values <= own.keys()]
            if values and not owners:
                raise LineFault(groups[name].line, f"no one attribute has all the values of {shown(name)}")
            for owner in owners:
                by_attribute.setdefault(owner, {})[name] = frozenset(numbers[owner][value] for value in values)
        for owner, own_groups in by_attribute.items():
            _check_nesting(own_groups, schema.attributes[owner].values, groups)
    except LineFault as fault:
        raise InputError(f"{path}:{fault}") from None
    return by_attribute


def _groups(text: str) -> dict[str, _Group]:
    if "\0" in text:
        raise LineFault(1, NOT_TEXT)
    groups: dict[str, _Group] = {}
    names = (name for name in scan_names(text) if name.text or name.end == ":")
    for head in names:
        if head.end != ":" or not head.text:
            raise LineFault(
                head.line, f"{shown(head.text)} is not a group such as `name: a, b.`; comments start with `|`"
            )
        if head.text in groups:
            raise LineFault(head.line, f"{shown(head.text)} is a group already, on line {groups[head.text].line}")
        members = []
        for member in names:
            members.append(member)
            if member.end != ",":
                break
        if not members or members[-1].end == ":":
            raise LineFault(head.line, f"{shown(head.text)} needs a list of members that ends with a period")
        groups[head.text] = _Group(head.line, members)
    if not groups:
        raise LineFault(1, "there are no groups; write each as `name: a, b.`")
    return groups


def _strangers(groups: dict[str, _Group], known: set[str]) -> Iterator[tuple[int, str]]:
    for group in groups.values():
        for member in group.members:
            if member.text not in known and member.text not in groups:
                yield member.line, member.text


def _values_under(groups: dict[str, _Group], known: set[str]) -> dict[str, set[str]]:
    """Inner groups come first."""
    for name in groups:
        if name in known:
            raise LineFault(groups[name].line, f"{shown(name)} is a value; give the group another name")
    inner = {name: [m.text for m in group.members if m.text in groups] for name, group in groups.items()}
    try:
        order = list(TopologicalSorter(inner).static_order())
    except CycleError as error:
        name = error.args[1][0]
        raise LineFault(groups[name].line, f"{shown(name)} is inside itself") from None
    values: dict[str, set[str]] = {}
    for name in order:
        own = {member.text for member in groups[name].members} & known
        values[name] = own.union(*(values[group] for group in inner[name]))
    return values


def _check_nesting(own: dict[str, frozenset[int]], values: tuple[str, ...], groups: dict[str, _Group]) -> None:
    for (name, members), (other_name, others) in combinations(own.items(), 2):
        if members & others and not (members <= others or others <= members):
            raise LineFault(
                max(groups[name].line, groups[other_name].line),
                f"{shown(values[min(members & others)])} is in both {shown(name)} and {shown(other_name)}, "
                f"but a value has one parent; {setting('disjunctions')} allows any set of values",
            )
