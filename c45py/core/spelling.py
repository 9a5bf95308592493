"""A continuous value as the user wrote it, as near as can be told."""

import math
from functools import lru_cache

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray
from c45py.core.dates import date_text, parts_of
from c45py.core.schema import Attribute, Schema

DOUBLE_DIGITS = 15


@lru_cache(1 << 12)  # a cut is worded again for every leaf below it
def short(number: float | np.float32) -> str:
    """The fewest digits that round to the same float32."""
    single = np.float32(number)
    rounded = float(str(single))
    # Rounding to a double first can tip a number that lies almost halfway between two float32s.
    return repr(rounded if np.float32(rounded) == single else float(single)).removesuffix(".0")


def written_numbers(held: AnyArray, attribute: Attribute) -> DoubleArray:
    """The roundest numbers that reading would hold as these float32s, once it had subtracted the origin."""
    numbers = held.astype(np.float64) + attribute.origin
    written, waiting = numbers.copy(), np.isfinite(numbers)
    if not waiting.any():
        return written
    most = DOUBLE_DIGITS - math.floor(math.log10(np.abs(numbers[waiting]).max() or 1))
    fewest = min(most, -math.ceil(math.log10(np.spacing(np.abs(held[waiting]).max()))))
    has_time = attribute.date_format and parts_of(attribute.date_format).time
    for step, places in [*[(60, 0)] * bool(has_time), *((1, places) for places in range(fewest, most + 1))]:
        rounded = np.round(numbers / step, places) * step
        fits = waiting & ((rounded - attribute.origin).astype(np.float32) == held)
        written[fits] = rounded[fits]
        waiting &= ~fits
        if not waiting.any():
            break
    return written


def written_number(held: float | np.float32, attribute: Attribute) -> float:
    """The number that a cut or a cell of `Cases.values` stands for."""
    if attribute.origin or attribute.date_format:
        return float(written_numbers(np.array([held], np.float32), attribute)[0])
    return float(short(held))


def written_value(held: float | np.float32, attribute: Attribute) -> float | str:
    """The same for programs, which take a date or a time as text."""
    return number_text(held, attribute) if attribute.date_format else written_number(held, attribute)


def number_text(held: float | np.float32, attribute: Attribute) -> str:
    """A cut or a cell of `Cases.values`, in the form of its column."""
    return (
        own_form(written_number(held, attribute), attribute) if attribute.has_form or attribute.origin else short(held)
    )


def own_form(number: float, attribute: Attribute) -> str:
    """A number as its column would have it: `2024-03-15`, `-$7.50` or `83,7%`."""
    if attribute.date_format and math.isfinite(number):
        return date_text(number, attribute.date_format)
    digits = repr(abs(number)).removesuffix(".0")
    if _is_money(attribute) and digits[-2:-1] == ".":
        digits += "0"
    return "-" * (number < 0) + (attribute.unit or "#").replace("#", digits.replace(".", attribute.mark))


def mean_text(number: float, attribute: Attribute, digits: int = 5) -> str:
    """A mean, with so many digits of its distance from the origin, or to the cent, the day or the second."""
    if attribute.date_format:
        return own_form(round(number), attribute)
    if _is_money(attribute) and abs(number) >= 1:
        return own_form(round(number, 2), attribute)
    distance = abs(number - attribute.origin)
    if attribute.origin:
        number = round(number, max(0, digits - 1 - math.floor(math.log10(distance or 1))))
    text = f"{number:.0f}" if 1e5 <= distance < 1e12 else f"{number:.{DOUBLE_DIGITS if attribute.origin else digits}g}"
    return own_form(float(text), attribute) if attribute.unit else text


def _is_money(attribute: Attribute) -> bool:
    return attribute.unit not in ("", "#") and "%" not in attribute.unit


def cut_text(cut: float, attribute: int, schema: Schema) -> str:
    """A cut as a report prints it. Release 8 gives six digits, even if it needs more."""
    return "%g" % cut if schema.release8 else number_text(cut, schema.attributes[attribute])
