"""Money, percents and grouped digits: `$2,905.73`, `83.7%`, `1 234,50 €`, `(3)`."""

import math
import re
from functools import lru_cache

from c45py.core.schema import Attribute, Kind
from c45py.files.cells import NumberColumn
from c45py.files.tables.columns import NumberFormat, TableNumberColumn
from c45py.files.tables.spellings import NO_NUMBER_WORDS

SYMBOLS = "$€£¥%"
SPACERS = " \u00a0\u202f'’"
"""What may group digits, whatever the decimal mark is."""
SIGNS = {"(": "-", ")": "", "−": "-"}


@lru_cache
def _pattern(mark: str) -> re.Pattern[str]:
    other = re.escape("," if mark == "." else ".")
    grouped = rf"[1-9]\d{{0,2}}(?:(?:{other}\d\d\d?)*{other}\d{{3}}|(?:[{SPACERS}]\d{{3}})+)"
    return re.compile(
        rf"(\()?(?(1)|([-+−])?)(?P<before>[$€£¥][{SPACERS[:3]}]?)?(?(1)|(?(2)|[-−]?))"
        rf"(?:{grouped}|\d+)(?:[{mark}]\d+)?(?(before)|(?P<after>[{SPACERS[:3]}]?[{SYMBOLS}])?)(?(1)\))",
        re.ASCII,
    )


def replacements(attribute: Attribute) -> dict[str, str]:
    """What leaves a number with only its sign, its digits and, if that is a comma, its marks."""
    dropped = (
        SPACERS + "".join(symbol for symbol in SYMBOLS if symbol in attribute.unit) + "," * (attribute.mark == ".")
    )
    return dict.fromkeys(dropped, "") | SIGNS


def amount_attribute(name: str, words: list[str], marks: str, has_plain: bool) -> Attribute | None:
    """The attribute, if the words all have one unit, and can be read in just one way with one of the `marks`."""
    words = [word for word in words if word.lower() not in NO_NUMBER_WORDS]
    fitting = [mark for mark in marks if all(map(_pattern(mark).fullmatch, words))]
    if not words or not fitting:
        return None
    matches = filter(None, map(_pattern(fitting[0]).fullmatch, words))
    units = list(dict.fromkeys(f"{match['before'] or ''}#{match['after'] or ''}" for match in matches))
    unit = units[0]
    if len({"".join(each.split()) for each in units}) > 1 or (has_plain and unit != "#"):
        return None
    if fitting[1:] and re.search("[.,]", "".join(words)):
        # Of `1,234` and `1.234`, only dollars and pounds with commas are in no doubt.
        if unit[0] not in "$£" or "." in "".join(words):
            return None
        fitting = ["."]
    return Attribute(name, Kind.CONTINUOUS, unit=unit, mark=fitting[0])


class AmountColumn(TableNumberColumn):
    takes_numbers = False  # its decimal mark need not be the file's

    def __init__(self, attribute: Attribute, place: int) -> None:
        super().__init__(attribute.name, place, NumberFormat())
        self.attribute, self.pattern = attribute, _pattern(attribute.mark)
        marks = {".": "", ",": "."} if attribute.mark == "," else {}
        self.table = str.maketrans(replacements(attribute) | marks)

    def plain(self, text: str) -> str:
        return text.translate(self.table) if self.pattern.fullmatch(text) else text

    def number(self, text: str) -> float:
        return NumberColumn.number(self, self.plain(text))

    def complaint(self, text: str) -> str:
        if math.isinf(self.number(text)):
            return NumberColumn.complaint(self, text)
        example = self.attribute.unit.replace("#", f"1234{self.attribute.mark}5")
        return NumberColumn.complaint(self, text).replace("a number", f"a number like `{example}`", 1)
