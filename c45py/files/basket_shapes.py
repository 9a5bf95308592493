"""Telling a table of baskets from a table of cases, by its columns."""

import re
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, SingleArray
from c45py.core.cases import NO_LABEL, Cases
from c45py.core.schema import Attribute, Kind
from c45py.files.basket_layout import FLAGS, is_key_name
from c45py.files.tables.columns import all_numbers
from c45py.files.tables.types import ID_NAME, are_whole

# Beside other columns, flags are items only if they are nearly all of the table and are mostly off.
MOST_OTHER_COLUMNS = 3
MOST_SHARE_PRESENT, MOST_SHARE_PRESENT_BESIDE_A_CLASS = 0.4, 0.2
# A long table is sought among so many columns and rows.
MOST_COLUMNS_SEARCHED = 12
SAMPLE_ROWS = 20_000
BASKETS_SAMPLED = 500
LARGEST_MEAN_BASKET = 100
# The repeats of an item within baskets that chance would give, before their lack shows anything.
REPEATS_BY_CHANCE, REPEATS_BY_CHANCE_WITH_A_HINT = 7, 1


class CaseColumn(NamedTuple):
    attribute: Attribute
    values: SingleArray
    is_class: bool = False

    @property
    def name(self) -> str:
        return self.attribute.name

    @property
    def is_nominal(self) -> bool:
        return self.attribute.kind is Kind.NOMINAL

    @property
    def is_discrete(self) -> bool:
        return self.is_nominal or are_whole(self.values)


def columns_in_use(cases: Cases, with_class: bool) -> list[CaseColumn]:
    schema = cases.schema
    columns = list(map(CaseColumn, schema.attributes, cases.values.T))
    if with_class and schema.classes:
        labels = np.where(cases.labels == NO_LABEL, np.nan, cases.labels).astype(np.float32)
        columns.append(CaseColumn(Attribute(schema.class_name, Kind.NOMINAL, schema.classes), labels, True))
    return [column for column in columns if column.attribute.kind is not Kind.IGNORED]


def is_id(column: CaseColumn, stands_first: bool) -> bool:
    """Whether it only names the baskets."""
    may_be = stands_first or is_key_name(column.name)
    return may_be and column.is_discrete and len(np.unique(column.values)) == len(column.values) > 2


def one_hot_columns(columns: Sequence[CaseColumn], others: int, has_class: bool) -> dict[str, SingleArray]:
    """If each column is an item, how many of it each row has. `others` counts more columns, besides a class."""
    if len(columns) < 2:
        return {}
    others += has_class
    flags = {column.name: counts for column in columns if (counts := _counts(column)) is not None}
    if len(flags) == len(columns) and not others and not any((counts > 1).any() for counts in flags.values()):
        return flags
    shares = {name: np.count_nonzero(counts > 0) / len(counts) for name, counts in flags.items()}
    # Larger numbers are quantities, unless they are in most rows.
    flags = {name: counts for name, counts in flags.items() if shares[name] < 1 / 2 or not (counts > 1).any()}
    others += len(columns) - len(flags)
    are_most = others <= MOST_OTHER_COLUMNS and len(flags) > max(2, 2 * others)
    most = MOST_SHARE_PRESENT_BESIDE_A_CLASS if has_class else MOST_SHARE_PRESENT
    return flags if are_most and np.mean([shares[name] for name in flags]) < most else {}


def _counts(column: CaseColumn) -> SingleArray | None:
    if not column.is_nominal:
        values = np.ascontiguousarray(column.values)
        return values if are_whole(values) and not (values < 0).any() and not column.attribute.unit else None
    words = [value.lower() for value in column.attribute.values]
    codes = np.nan_to_num(column.values, nan=-1).astype(np.intp)
    # A last column of small numbers was taken for the class, and so read as words.
    if column.is_class and all_numbers(numbers := [word.replace(",", ".") for word in words]):
        values = np.array([*map(float, numbers), np.nan], np.float32)
        return _counts(CaseColumn(Attribute(column.name, Kind.CONTINUOUS), values.take(codes)))
    for present, absent in [*FLAGS, (column.name.lower(), "")]:
        if set(words) <= {present, absent}:
            return np.array([*(word == present for word in words), np.nan], np.float32).take(codes)
    return None


def has_baskets_in_cells(rows: Sequence[Sequence[str]]) -> bool:
    """Whether each row is an id and then a list."""
    lists = sum(bool(re.search(r"[^\d\s]\s*[,;|]|[,;|].*[,;|]", row[-1])) for row in rows)
    return 3 * lists > len(rows) == len({row[0] for row in rows}) and max(map(len, rows)) == 2


def are_padded(columns: Sequence[CaseColumn], is_named_so: bool) -> bool:
    """Whether each row lists a basket's items from the left: the columns share values, which a row seldom repeats."""
    if len(columns) < 3 - is_named_so or not all(column.is_discrete for column in columns[:2]):
        return False
    if not is_named_so and np.isnan(columns[-1].values).mean() < 1 / 4:
        return False
    known = np.array([~np.isnan(column.values) for column in columns])
    if not (known[0] & known[1]).any() or (not is_named_so and (known[1:] > known[:-1]).any()):
        return False
    first, second = (_spelled(column, known[0] & known[1]) for column in columns[:2])
    shared = np.isin(np.unique(second), first).mean()
    return bool(shared >= 1 / 4 or (is_named_so and columns[0].is_nominal)) and bool((first == second).mean() < 1 / 20)


def _spelled(column: CaseColumn, rows: AnyArray) -> AnyArray:
    codes = column.values[rows].astype(np.int64)
    return np.array(column.attribute.values)[codes] if column.is_nominal else codes.astype(str)


def long_columns(columns: Sequence[CaseColumn]) -> tuple[str, str] | None:
    """A column that groups the rows, and one whose values repeat within its groups far less than by chance."""
    if len(columns) > MOST_COLUMNS_SEARCHED:
        return None
    for key, item in permutations([column for column in columns if column.is_discrete], 2):
        is_pair = len(columns) == 2
        if item.is_nominal or is_pair:
            has_hint = is_pair or is_key_name(key.name) or re.fullmatch(ID_NAME, key.name)
            chance, found = _repeats(key.values, item.values)
            if chance >= (REPEATS_BY_CHANCE_WITH_A_HINT if has_hint else REPEATS_BY_CHANCE) and found <= chance / 10:
                return key.name, item.name
    return None


def _repeats(keys: SingleArray, items: SingleArray) -> tuple[float, float]:
    """The pairs of rows with one key and one item: by chance, and in fact. Both are 0 if these cannot be baskets."""

    def pairs(values: AnyArray) -> float:
        counts = np.unique(values, return_counts=True)[1]
        return float(counts @ (counts - 1) / 2)

    firsts = np.unique(keys[:BASKETS_SAMPLED])
    if len(firsts) * LARGEST_MEAN_BASKET < min(len(keys), BASKETS_SAMPLED):
        return 0, 0
    rows = np.isin(keys[:SAMPLE_ROWS], firsts) & ~np.isnan(items[:SAMPLE_ROWS])
    keys, items = keys[:SAMPLE_ROWS][rows], items[:SAMPLE_ROWS][rows]
    sizes = np.unique(keys, return_counts=True)[1]
    kinds = len(np.unique(items))
    # Where each group has every value once, the table is an experiment's design.
    if len(sizes) < 3 or kinds < 3 or (sizes == kinds).all():
        return 0, 0
    return pairs(keys) * pairs(items) / pairs(np.zeros(len(keys))), pairs(keys + 1j * items)
