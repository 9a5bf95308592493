"""A column in memory as numbers or timestamps, or else as the texts that a file would hold."""

from collections.abc import Hashable, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from c45py.core.arrays import AnyArray
from c45py.core.text import as_text
from c45py.files.cells import Quoted

NUMBER_KINDS = "iuf"
NUMBER_TYPES = (Real, Decimal)
TYPES_READ_AS_TEXT = (str, bytes, date, time, np.datetime64)
FEWEST_NUMBERED = 2000  # a shorter column is read sooner as a list
MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")  # by name, since pandas may not be installed


class Factors(NamedTuple):
    """A column as its distinct cells, and each row's place among them; -1 if it is missing."""

    distinct: list[Any]
    codes: AnyArray
    nominal: bool = False
    """Whether its type rules out that it holds numbers."""
    declared: bool = False
    """Whether the distinct cells are categories, in an order that the user chose."""

    @property
    def texts(self) -> list[str]:
        return list(map(text_of, self.distinct))


Cells: TypeAlias = AnyArray | Factors


def cells_of(column: Any) -> Cells:
    """Of a list, an array of one dimension, or a Narwhals series."""
    if not isinstance(column, np.ndarray | Sequence):
        return _series_cells(column)
    array = np.fromiter(column, object, len(column)) if isinstance(column, Sequence) else column
    if np.ma.isMaskedArray(array):
        array = np.where(np.ma.getmaskarray(array), np.array(None), np.ma.getdata(array).astype(object))
    if array.dtype.kind in NUMBER_KINDS:
        return array
    if array.dtype.kind == "M":
        return array if array.dtype == "datetime64[D]" else array.astype("datetime64[us]")
    if array.dtype.kind == "b":
        return factors_of(array)._replace(nominal=True)
    cells = array.tolist()
    all_types = set(map(type, cells))
    types = {kind for kind in all_types if kind.__name__ not in MISSING_TYPES}
    are_numbers = [kind is not bool and issubclass(kind, NUMBER_TYPES) for kind in types]
    if all(are_numbers) and types == all_types and not any(issubclass(kind, Decimal) for kind in types):
        if (numbers := np.array(cells)).dtype.kind in NUMBER_KINDS:
            return numbers
    elif all(are_numbers) and types:
        return np.array([None if type(cell) not in types else cell for cell in cells], float)
    keys = cells if _is_text(cells, types, all_types) else list(map(text_of, cells))
    distinct = dict(zip(reversed(keys), reversed(cells), strict=True))
    code_of = dict(zip(distinct, range(len(distinct)), strict=True))
    codes = np.fromiter(map(code_of.__getitem__, keys), np.intp, len(keys))
    nominal = not all(
        number or issubclass(kind, TYPES_READ_AS_TEXT) for number, kind in zip(are_numbers, types, strict=True)
    )
    return Factors(list(distinct.values()), codes, nominal)


def _is_text(cells: list[Any], known_types: set[type], all_types: set[type]) -> bool:
    """Such cells can be their own keys. pandas fills the gaps with NaN, and a masked cell cannot be hashed."""
    if not known_types <= {str, float} or not all(issubclass(kind, Hashable) for kind in all_types):
        return False
    return float not in known_types or all(type(cell) is not float or cell != cell for cell in set(cells))


def factors_of(cells: Cells) -> Factors:
    if isinstance(cells, Factors):
        return cells
    distinct, codes = np.unique(cells, return_inverse=True)
    # A float32 keeps its own shortest spelling.
    return Factors(list(distinct) if cells.dtype == np.float32 else distinct.tolist(), codes)


def seconds_of(timestamps: AnyArray) -> AnyArray:
    """From 1970, with the bits that their texts would give. NaN if missing."""
    seconds, microseconds = np.divmod(timestamps.astype("datetime64[us]", copy=False).view(np.int64), 1_000_000)
    return np.where(np.isnat(timestamps), np.nan, seconds + microseconds / 1e6)


def text_of(cell: object) -> str:
    """Empty if it is missing."""
    if isinstance(cell, str):
        return cell if type(cell) is Quoted else str.strip(cell)
    if type(cell).__name__ in MISSING_TYPES or (isinstance(cell, (*NUMBER_TYPES, np.datetime64)) and cell != cell):
        return ""
    if isinstance(cell, float | np.floating):
        return str(cell).removesuffix(".0")
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    return (as_text(cell) if isinstance(cell, bytes) else str(cell)).strip()


def _series_cells(series: Any) -> Cells:
    import narwhals as nw

    is_pandas, native = series.implementation.is_pandas(), series.to_native()
    if series.dtype in (nw.Categorical, nw.Enum):
        if is_pandas and hasattr(native, "cat"):
            return Factors(native.cat.categories.tolist(), native.cat.codes.to_numpy(), True, True)
        factors = factors_of(_listed_cells(series))._replace(nominal=True)
        if series.dtype == nw.Enum:
            categories = list(series.dtype.categories)
            places = {category: place for place, category in enumerate(categories)}
            recoded = np.array([*(places.get(cell, -1) for cell in factors.distinct), -1])  # the last, for a code of -1
            return Factors(categories, recoded[factors.codes], True, True)
        return factors
    if is_pandas and series.dtype == nw.String and native.dtype != object:
        codes, distinct = native.factorize()  # several times as fast as making each cell a string
        return Factors(distinct.tolist(), codes)
    is_plain = series.dtype.is_numeric() or series.dtype in (nw.Datetime, nw.Date, nw.Object)
    is_plain = is_plain or (series.dtype == nw.Boolean and not series.null_count())
    return cells_of(series.to_numpy()) if is_plain else _listed_cells(series)


def _listed_cells(series: Any) -> Cells:
    """Polars and Arrow can number their own texts, which spares making each cell a string."""
    import narwhals as nw

    texts = (nw.String, nw.Categorical, nw.Enum) if series.implementation.is_polars() else (nw.String,)
    is_text = series.dtype in texts and not series.implementation.is_pandas_like()
    if not is_text or len(series) - series.null_count() < FEWEST_NUMBERED:
        return cells_of(series.to_list())
    distinct = series.cast(nw.String).drop_nulls().unique(maintain_order=True).to_list()
    codes = series.cast(nw.String).replace_strict(distinct, list(range(len(distinct))), return_dtype=nw.Int64)
    return Factors(distinct, codes.fill_null(-1).to_numpy())
