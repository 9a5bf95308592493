"""Money, percents and grouped digits: `$2,905.73`, `83.7%`, `1 234,50 €`, `(3)`, and `$ -` for zero."""

import math
import re
from collections.abc import Sequence

import numpy as np

from c45py.core.schema import CURRENCIES, Attribute, Kind
from c45py.files.cells import Form, NumberColumn
from c45py.files.forms import numbers_in
from c45py.files.tables.columns import FormedColumn

SYMBOLS = CURRENCIES + "%"
SPACES = " \u00a0\u202f"
SPACERS = SPACES + "'’"
"""What may group digits, whatever the decimal mark is."""
SIGNS = {"(": "-", ")": "", "−": "-"}
UNIT = (
    rf"(?:[-+−(][{SPACES}]*)?(?:([{SYMBOLS}][{SPACES}]?)[{SPACES}]*)?[-−(]?"
    rf"[0-9][0-9.,{SPACERS}]*?([{SPACES}]?[{SYMBOLS}])?\)?"
)


def _symbol(unit: str) -> str:
    return unit.strip("#" + SPACES)


def replacements(attribute: Attribute) -> dict[str, str]:
    """What leaves a number with only its sign, its digits and, if that is a comma, its marks."""
    return dict.fromkeys(SPACERS + _symbol(attribute.unit) + "," * (attribute.mark == "."), "") | SIGNS


def amount_attribute(name: str, words: Sequence[str], marks: str, has_plain: bool) -> Attribute | None:
    """The attribute, if the words all have one unit, and can be read in just one way with one of the `marks`."""
    example = next((word for word in words if re.search("[0-9]", word)), re.sub("[-−]", "0", words[0]))
    if not (match := re.fullmatch(UNIT, example)):
        return None
    unit = f"{match[1]}#" if match[1] else f"#{match[2] or ''}"
    forms = (Form(mark, _symbol(unit), is_strict=True) for mark in marks)
    fitting = [form.mark for form in forms if not np.isnan(numbers_in(words, form)).any()]
    if not fitting or (has_plain and unit != "#"):
        return None
    if fitting[1:] and shows_marks(words):
        # Of `1,234` and `1.234`, only dollars, pounds and rupees with commas are in no doubt.
        if unit[0] not in "$£₹" or "." in "".join(words):
            return None
        fitting = ["."]
    return Attribute(name, Kind.CONTINUOUS, unit=unit, mark=fitting[0])


def shows_marks(words: Sequence[str]) -> bool:
    return bool(re.search("[.,]", "".join(words)))


class AmountColumn(FormedColumn):
    """Unless its form is strict, it takes plain numbers too. Its decimal mark need not be the file's."""

    def __init__(self, attribute: Attribute, place: int) -> None:
        super().__init__(attribute, place, Form(attribute.mark, _symbol(attribute.unit)))
        marks = {".": "", ",": "."} if attribute.mark == "," else {}
        self.table = str.maketrans(replacements(attribute) | marks)

    def plain_texts(self, texts: Sequence[str]) -> list[str]:
        fits = ~np.isnan(numbers_in(texts, self.form))
        plain = (text.translate(self.table) if fit else text for text, fit in zip(texts, fits.tolist(), strict=True))
        return ["0" if text == "-" else text for text in plain]

    def number(self, text: str) -> float:
        number = super().number(text)
        return NumberColumn.number(self, text) if math.isnan(number) and not self.form.is_strict else number

    def take_as_unknown(self, words: Sequence[str]) -> None:
        form, self.form = self.form, Form(self.attribute.mark, self.form.symbol)  # `-999` stands for `-$999` too
        super().take_as_unknown(words)
        has_dash = any(word.translate(self.table) == "-" and form.symbol in word for word in words)
        self.form = form._replace(takes_dash=not has_dash)

    def complaint(self, text: str) -> str:
        example = self.attribute.unit.replace("#", f"1234{self.attribute.mark}5")
        return super().complaint(text).replace("is not a number", f"is not a number like `{example}`", 1)
