"""How exported code finds a case's values: attributes by name, and nominal values by their text."""

from collections import Counter
from collections.abc import Callable, Iterable

from c45py.core.errors import InputError
from c45py.core.schema import Attribute, Kind, Schema
from c45py.files.cells import NO_NUMBER_MARKS, UNKNOWN_MARKS
from c45py.files.tables.amounts import replacements
from c45py.files.tables.columns import NumberFormat
from c45py.files.tables.matching import number_column
from c45py.files.tables.spellings import NO_NUMBER_WORDS, aliases
from c45py.model.conditions import Condition


class Matcher:
    def __init__(self, schema: Schema, tested: Iterable[int], fold: Callable[[str], str] = str) -> None:
        """`fold` gives the form in which the target language compares names."""
        self.attributes = {number: schema.attributes[number] for number in sorted(set(tested))}
        self.points_group = schema.read_options.decimal == ","
        """Whether the text `1.200` is 1200, as it is only where the user has said so."""
        self.decimal_comma = self.points_group or schema.decimal_comma
        stated = (word.lower() for word in schema.read_options.unknown)
        self.unknown_numbers = (*UNKNOWN_MARKS, *NO_NUMBER_MARKS, *NO_NUMBER_WORDS, *stated)
        self.amounts = {
            number: (replacements(each), each.mark == ",") for number, each in self.attributes.items() if each.unit
        }
        """For each that has a unit: what to replace in its text, and whether it has decimal commas."""
        self.dates = {number: each.date_format for number, each in self.attributes.items() if each.date_format}
        continuous = {number: each for number, each in self.attributes.items() if each.kind is Kind.CONTINUOUS}
        self.sentinels = {number: self._sentinels(each, schema) for number, each in continuous.items()}
        """For each continuous one, the numbers that the user has said mean unknown."""
        namesakes = Counter(fold(attribute.name) for attribute in schema.attributes)
        for attribute in self.attributes.values():
            if namesakes[fold(attribute.name)] > 1:
                raise InputError(
                    f"exported code could not tell the attribute `{attribute.name}` from another of that name; "
                    "rename one in the names file"
                )
        self.aliases = {number: aliases(each.values) for number, each in self.attributes.items() if each.values}
        """For each nominal one, the value that a cell's `match_key` stands for."""

    def _sentinels(self, attribute: Attribute, schema: Schema) -> tuple[float, ...]:
        column = number_column(attribute, 0, (), NumberFormat("," if self.decimal_comma else ".", self.points_group))
        column.take_as_unknown(schema.read_options.unknown)
        return tuple(column.unknown_numbers)

    def texts(self, condition: Condition) -> tuple[str, ...]:
        """The values that satisfy a condition on a nominal attribute. Outside ARFF, a cell `?` is always unknown."""
        names = condition.value_names(self.attributes[condition.test.attribute])
        return tuple(name for name in dict.fromkeys(names) if name not in UNKNOWN_MARKS)
