"""A float32 as the user wrote it, as near as can be told."""

from functools import lru_cache

import numpy as np

from c45py.core.schema import Attribute, Schema


@lru_cache(1 << 12)  # a cut is worded again for every leaf below it
def short(number: float | np.float32) -> str:
    """The fewest digits that round to the same float32."""
    single = np.float32(number)
    rounded = float(str(single))
    # Rounding to a double first can tip a number that lies almost halfway between two float32s.
    return repr(rounded if np.float32(rounded) == single else float(single)).removesuffix(".0")


def number_text(number: float | np.float32, attribute: Attribute) -> str:
    """In the form of its column."""
    return attribute.unit.replace("#", short(number).replace(".", attribute.mark)) or short(number)


def cut_text(cut: float, attribute: int, schema: Schema) -> str:
    """A cut as a report prints it. Release 8 gives six digits, even if it needs more."""
    return "%g" % cut if schema.release8 else number_text(cut, schema.attributes[attribute])
