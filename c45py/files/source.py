"""Where a problem's files are, and how the user wants them read."""

from collections.abc import Sequence
from typing import NamedTuple

from c45py.core.errors import InputError, setting
from c45py.core.read_options import DEFAULT_OPTIONS, ReadOptions
from c45py.core.text import nearest, shown

STANDARD_INPUT = "-"
DATA_SUFFIXES = (".data", ".test")
MODEL_SUFFIXES = ("tree", "unpruned", "rules")
GZIP_SUFFIX = ".gz"
TABLE_SUFFIXES = (".csv", ".tsv", ".arff")


def has_suffix(path: str, *suffixes: str) -> bool:
    """In any letter case, and whether or not the file is compressed."""
    return path.lower().removesuffix(GZIP_SUFFIX).endswith(suffixes)


def is_table(path: str) -> bool:
    return has_suffix(path, *TABLE_SUFFIXES)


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
    def test_file(self) -> str:
        return self.test or f"{self.stem}.test"
