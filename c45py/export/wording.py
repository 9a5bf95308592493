"""Numbers and conditions as every export words them."""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, cast

from c45py.core.arrays import DoubleArray
from c45py.core.predicted_dates import iso_texts
from c45py.core.schema import Attribute, Schema
from c45py.core.spelling import DOUBLE_DIGITS, number_text
from c45py.model.base import Model
from c45py.model.conditions import Condition, TestKind

if TYPE_CHECKING:
    from c45py.model.regression import RegressionModel

# float32 cells leave the later digits to chance.
PREDICTED_DIGITS = 7


def six_places(share: float) -> float:
    """A confidence as `predict` writes it."""
    return int(min(share, 1) * 1e6 + 0.5) / 1e6


def number_writer(model: Model) -> Callable[[DoubleArray], Iterable[str]]:
    """What writes predicted numbers. Those that are far from 0 need more digits, to show as much of how they vary."""
    model, target = cast("RegressionModel", model), model.schema.target_attribute
    if target.date_format:
        return lambda numbers: iso_texts(numbers, target)
    size, spread = abs(float(model.means[0])), float(model.spreads[0])
    digits = PREDICTED_DIGITS + math.floor(math.log10(max(size / spread, 1))) if spread else DOUBLE_DIGITS
    layout = f"z.{min(digits, DOUBLE_DIGITS)}g"

    def write(number: float) -> str:
        text = format(number, layout)
        return repr(float(text)).removesuffix(".0") if "e+" in text else text

    return lambda numbers: map(write, numbers.tolist())


def probability_names(classes: Iterable[str]) -> list[str]:
    return [f"p({name})" for name in classes]


def outcome_text(condition: Condition, attribute: Attribute) -> str:
    """A condition without its attribute: `<= 2.5`, `= full` or `in {half, full}`."""
    if condition.test.kind is TestKind.THRESHOLD:
        return f"{'>' if condition.branch else '<='} {number_text(condition.test.cut, attribute)}"
    names = condition.value_names(attribute)
    return f"= {names[0]}" if len(names) == 1 else "in {" + ", ".join(names) + "}"


def condition_text(condition: Condition, schema: Schema, plain: bool = False) -> str:
    """If `plain`, a long group is named by the values that it lacks."""
    attribute = schema.attributes[condition.test.attribute]
    if condition.test.is_of_presence or (plain and condition.has_no_values):
        return f"{attribute.name} is {'unknown' if condition.has_no_values else 'known'}"
    if plain and condition.is_the_rest:
        others = condition.opposite.value_names(attribute)
        return attribute.name + (" not in {" + ", ".join(others) + "}" if others else " is known")
    return f"{attribute.name} {outcome_text(condition, attribute)}"


def conditions_text(conditions: Iterable[Condition], schema: Schema) -> str:
    return " and ".join(condition_text(condition, schema) for condition in conditions)


def printable(text: str) -> str:
    """Text for a comment or a label, where a line end or other control character would do harm."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " if c.isspace() else "\ufffd" for c in text)
