"""Numbers and conditions as every export words them."""

from collections.abc import Iterable

from c45py.core.schema import Attribute, Schema
from c45py.core.spelling import number_text
from c45py.model.conditions import Condition, TestKind


def six_places(share: float) -> float:
    """A confidence as `predict` writes it."""
    return int(min(share, 1) * 1e6 + 0.5) / 1e6


def probability_names(classes: Iterable[str]) -> list[str]:
    return [f"p({name})" for name in classes]


def outcome_text(condition: Condition, attribute: Attribute) -> str:
    """A condition without its attribute: `<= 2.5`, `= full` or `in {half, full}`."""
    if condition.test.kind is TestKind.THRESHOLD:
        return f"{'>' if condition.branch else '<='} {number_text(condition.test.cut, attribute)}"
    names = condition.value_names(attribute)
    return f"= {names[0]}" if len(names) == 1 else "in {" + ", ".join(names) + "}"


def condition_text(condition: Condition, schema: Schema) -> str:
    attribute = schema.attributes[condition.test.attribute]
    return f"{attribute.name} {outcome_text(condition, attribute)}"


def conditions_text(conditions: Iterable[Condition], schema: Schema) -> str:
    return " and ".join(condition_text(condition, schema) for condition in conditions)


def printable(text: str) -> str:
    """Text for a comment or a label, where a line end or other control character would do harm."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " if c.isspace() else "\ufffd" for c in text)
