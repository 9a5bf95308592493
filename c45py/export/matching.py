"""How exported code finds a case's values: attributes by name, and nominal values by their text."""

from collections import Counter
from collections.abc import Callable, Iterable

from c45py.core.errors import InputError
from c45py.core.schema import Attribute, Schema
from c45py.files.cells import NO_NUMBER_MARKS, UNKNOWN_MARKS
from c45py.files.tables.columns import KnownColumn, plainest
from c45py.model.conditions import Condition

UNKNOWN_NUMBERS = (*UNKNOWN_MARKS, *NO_NUMBER_MARKS)


class Matcher:
    def __init__(self, schema: Schema, tested: Iterable[int], fold: Callable[[str], str] = str) -> None:
        """`fold` gives the form in which the target language compares names."""
        self.attributes = {number: schema.attributes[number] for number in sorted(set(tested))}
        namesakes = Counter(fold(attribute.name) for attribute in schema.attributes)
        for attribute in self.attributes.values():
            if namesakes[fold(attribute.name)] > 1:
                raise InputError(
                    f"exported code could not tell the attribute `{attribute.name}` from another of that name; "
                    "rename one in the names file"
                )
        self._spellings = {number: _spellings(attribute) for number, attribute in self.attributes.items()}

    def texts(self, condition: Condition) -> tuple[str, ...]:
        """The cells that satisfy a condition on a nominal attribute."""
        spellings = self._spellings[condition.test.attribute]
        return tuple(text for value in condition.values for text in spellings[value])


def _spellings(attribute: Attribute) -> list[list[str]]:
    """For each value, the cells that a table's reader takes for it: `1.0` for `1` too, and none for `?`."""
    reader = KnownColumn(attribute.name, 0, attribute.values)
    return [
        [text for text in dict.fromkeys([name, *_other_spellings(name)]) if reader.meaning(text)[0] == value]
        for value, name in enumerate(attribute.values)
    ]


def _other_spellings(name: str) -> list[str]:
    return [f"{name}.0"] if name.removeprefix("-").isdecimal() else [plainest(name)]
