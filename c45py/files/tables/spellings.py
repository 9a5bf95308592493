"""Which spellings are one nominal value. A table's cells change on their way through spreadsheets and databases."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from unicodedata import normalize

import numpy as np

from c45py.core.arrays import AnyArray
from c45py.core.text import as_bytes
from c45py.files.cells import UNKNOWN_MARKS, has_stray_bytes

NO_VALUE_MARKS = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>"})
"""What other programs write for an unknown value. Among words the case matters: `Na` is sodium."""
NO_NUMBER_WORDS = ("none", "<na>", "nat")
"""Unknown among a table's numbers, in any case. Among words, `None` is a value."""
NUMBER_SIGNS = ".+-"
# Keys of the words that readers of CSV turn into booleans, and of what those booleans are then written as.
TRUTHS = {"true": ("true", "yes", "t", "T", "y", "Y", "1"), "false": ("false", "no", "f", "F", "n", "N", "")}
TRUTH_NUMBERS = {"true": 1, "false": 0}


def plainest(text: str) -> str:
    """Training cells with the same one are the same value: `1` and `1.0`, or `Yes` and `yes`, but not `A` and `a`."""
    if text.endswith("0") and re.fullmatch(r"-?[0-9]+\.0+", text):
        return text.partition(".")[0]
    text = normalize("NFC", text)
    return text.lower() if len(text) > 1 else text


def usual_spellings(codes: Mapping[str, int], cells: AnyArray, key: Callable[[str], str]) -> Collection[str]:
    """Of the words that have one key, the shortest, and then the one whose code is commonest among the cells."""
    if len(set(map(key, codes))) == len(codes):
        return codes
    counts = np.bincount(cells[cells >= 0].astype(np.intp), minlength=max(codes.values()) + 1)
    ranked = sorted(codes, key=lambda word: (len(word), -counts[codes[word]], word))
    return {key(word): word for word in reversed(ranked)}.values()


def loosest(text: str) -> str:
    """Values with the same one differ only by a last full stop, by blanks, or by the width of their letters."""
    return plainest(" ".join(normalize("NFKC", text).rstrip(".,;").split()))


def recoded(text: str, encoding: str | None) -> str:
    """Text that is not UTF-8, as it reads in the encoding of a model's own table."""
    if encoding and has_stray_bytes([text]):
        with suppress(UnicodeError):
            return as_bytes(text).decode(encoding)
    return text


def match_key(text: str) -> str:
    """A looser form, by which a new cell finds a value. Exported code repeats these steps.

    >>> match_key("+01.50"), match_key("0"), match_key("Yes")
    ('1.5', '', 'yes')
    """
    if text.strip("0123456789" + NUMBER_SIGNS) or not text.strip(NUMBER_SIGNS):
        return text.lower() if len(text) > 1 else text
    return (text.rstrip("0").rstrip(".") if "." in text else text).lstrip("+0")


def aliases(values: Sequence[str]) -> dict[str, str]:
    """The value that each key stands for. A cell that has none of these keys must be spelled as a value is."""
    pairs = {
        (match_key(normalize(form, value.strip())), value)
        for value in values
        for form in ("NFC", "NFD")
        if value.strip() not in UNKNOWN_MARKS
    }
    counts = Counter(key for key, _ in pairs)
    found = {key: value for key, value in sorted(pairs) if counts[key] == 1}
    if found and set(counts) <= {key for keys in TRUTHS.values() for key in keys}:
        for word, keys in TRUTHS.items():
            if len(meant := {value for key, value in pairs if key in keys}) == 1:
                found |= dict.fromkeys([word, match_key(str(TRUTH_NUMBERS[word]))], meant.pop())
    marks = {mark.lower() for mark in NO_VALUE_MARKS}
    return {key: value for key, value in found.items() if key not in marks}
