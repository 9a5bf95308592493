"""Orange's two further header rows, which give each column's type and its role."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from c45py.core.schema import Attribute, Kind
from c45py.files.tables.table import Header

TYPE = r"|[cdst]|continuous|discrete|string|text|time|basket|.* .*"  # the last is a list of values
ROLE = r"((class|meta|ignore|weight|[cmiw]|\S+=\S*)( +|$))*"
SURE_WORDS = {"continuous", "discrete", "class", "meta", "ignore"}
UNUSED = {"meta", "m", "ignore", "i", "weight", "w", "string", "s", "text", "basket"}


def are_orange_rows(types: Sequence[str], roles: Sequence[str], in_tab_file: bool) -> bool:
    """Single letters could as well be two cases, so they count only in a `.tab` file, with no more than one class."""
    if not all(re.fullmatch(TYPE, cell) for cell in types) or not all(re.fullmatch(ROLE, cell) for cell in roles):
        return False
    has_letters = in_tab_file and bool({"c", "d"} & set(types)) and roles.count("c") <= 1
    return has_letters or bool(SURE_WORDS & {*types, *roles})


def with_orange_rows(header: Header, types: Sequence[str], roles: Sequence[str]) -> Header:
    declared, classes = {}, []
    for name, kind, role in zip_longest(header.names, types, roles, fillvalue=""):
        if name and {"class", "c"} & set(role.split()):
            classes.append(name)
        elif UNUSED & {kind, *role.split()}:
            declared[name] = Attribute(name, Kind.IGNORED)
        elif kind in ("c", "continuous"):
            declared[name] = Attribute(name, Kind.CONTINUOUS)
        elif kind in ("d", "discrete") or " " in kind:
            declared[name] = Attribute(name, Kind.NOMINAL, collected=True)
    # A second class would give the first away.
    declared |= {name: Attribute(name, Kind.IGNORED) for name in classes[1:]}
    return header._replace(declared=declared, certain=True, target=classes[0] if classes else None)
