"""Where a problem's files are, and how the user wants them read."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from c45py.core.errors import InputError, setting
from c45py.core.read_options import DEFAULT_OPTIONS, NO_CLASS, ReadOptions
from c45py.core.run import NoteObserver
from c45py.core.schema import Kind, Schema
from c45py.core.text import nearest, shown

STANDARD_INPUT = "-"
DATA_SUFFIXES = (".data", ".test")
MODEL_SUFFIXES = ("tree", "unpruned", "rules")
C50_WEIGHT = "case weight"
GZIP_SUFFIX = ".gz"
BINARY_SUFFIXES = (".xlsx", ".parquet")
TABLE_SUFFIXES = (".csv", ".tsv", ".arff", *BINARY_SUFFIXES)
TEXT_SUFFIXES = (".txt", ".tab", ".data")
"""A table may have these too, but so may a stem or a data file."""
TABLE_NAMING = "a table's name must end in .csv, .tsv, .txt, .tab, .arff, .xlsx or .parquet"


def has_suffix(path: str, *suffixes: str) -> bool:
    """In any letter case, and whether or not the file is compressed."""
    return path.lower().removesuffix(GZIP_SUFFIX).endswith(suffixes)


def is_table(path: str) -> bool:
    """Whether what `-f` names is a table, and not a stem."""
    if not has_suffix(path, *TEXT_SUFFIXES):
        return has_suffix(path, *TABLE_SUFFIXES)
    if os.path.exists(f"{path}.data") or (os.path.exists(f"{path}.names") and not os.path.exists(path)):
        return False
    stem, _, suffix = path.removesuffix(GZIP_SUFFIX).rpartition(".")
    return suffix != "data" or not os.path.exists(f"{stem}.names")


def display_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


def named_columns(given: Sequence[str], names: Sequence[str], option: str, path: str) -> list[int]:
    """The positions in `names` of what an option was given: each a name, or names with commas between."""
    positions = []
    for text in given:
        for name in [text.strip()] if text.strip() in names else map(str.strip, text.split(",")):
            if name not in names:
                raise InputError(f"{path}: {setting(option)} {shown(name)} is not a column{nearest(name, names)}")
            positions.append(names.index(name))
    return positions


def class_remark(path: str, name: str, labelled: bool, role: str = "class") -> str:
    mend = (
        f"to name another, give {setting('target')}"
        if labelled
        else f"to have none, give {setting('target', NO_CLASS)}"
    )
    return f"{path}: {shown(name)} is taken as the {role}; {mend}"


class Source(NamedTuple):
    stem: str = "DF"
    """The stem of `.names`, `.data` and `.test` files, or the path of a table. Saved models add their suffix to it."""
    options: ReadOptions = DEFAULT_OPTIONS
    unseen: bool = False
    """Whether there are test cases to read."""
    test: str | None = None
    """The file of test cases, if it is not `STEM.test`."""
    release8: bool = True
    """Whether the job is one that release 8 does too."""
    remarks_on_class: bool = False
    """Whether a class that the user has not named gets a note. In Python that would be a warning about a default."""
    weighted: bool = False
    """Whether C5.0's attribute `case weight` gives the weights. To release 8 it is like any other."""

    def declared_weight(self, schema: Schema) -> str | None:
        names = (each.name for each in schema.attributes if each.kind is Kind.CONTINUOUS)
        return C50_WEIGHT if not self.is_table and C50_WEIGHT in names else None

    def note_class(self, found: ReadOptions, note: NoteObserver, labelled: bool = True, numbers: bool = False) -> None:
        if self.remarks_on_class and self.options.target is None and found.target:
            note(class_remark(self.stem, found.target, labelled, "target" if numbers else "class"))

    @property
    def keeps_quirks(self) -> bool:
        return self.release8 and not self.is_table

    @property
    def is_table(self) -> bool:
        return is_table(self.stem)

    @property
    def names_file(self) -> str:
        return f"{self.stem}.names"

    @property
    def data_file(self) -> str:
        return self.stem if self.is_table else f"{self.stem}.data"

    @property
    def costs_file(self) -> str:
        return f"{self.stem}.costs"

    @property
    def test_file(self) -> str:
        return self.test or f"{self.stem}.test"
