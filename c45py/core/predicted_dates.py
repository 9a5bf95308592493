"""A predicted number as the nearest day or second, where the target is a date, a timestamp or a time of day."""

from datetime import time

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray
from c45py.core.dates import DAY, FIRST, LAST, parts_of
from c45py.core.schema import Attribute

# Equations with round figures often give exactly a half, which the order of a sum must not tip either way.
NUDGE = 2.0**-12
LIMITS = {"date": (FIRST // DAY, LAST // DAY), "timestamp": (FIRST, LAST), "time": (0, DAY - 1)}


def counted_in(target: Attribute) -> str:
    """The unit of its errors, if it is a date or a time."""
    return ("seconds" if parts_of(target.date_format).time else "days") if target.date_format else ""


def _moments(numbers: DoubleArray, target: Attribute) -> AnyArray:
    whole: AnyArray = np.rint(numbers.clip(*LIMITS[target.type_name]) + NUDGE).astype(np.int64)
    return whole.astype("datetime64[D]" if target.type_name == "date" else "datetime64[s]")


def iso_texts(numbers: DoubleArray, target: Attribute) -> list[str]:
    """As `2024-03-15`, `2024-03-15 08:30:00` or `08:30:00`."""
    start = len("1970-01-01T") * (target.type_name == "time")
    return [text[start:].replace("T", " ") for text in _moments(numbers, target).astype(str).tolist()]


def iso_text(number: float, target: Attribute) -> str:
    return iso_texts(np.array([number]), target)[0]


def predicted_dates(numbers: DoubleArray, target: Attribute) -> AnyArray:
    """NumPy has no type for a time of day, so those are Python's."""
    if target.type_name == "time":
        return np.fromiter(map(time.fromisoformat, iso_texts(numbers, target)), object)
    return _moments(numbers, target)
