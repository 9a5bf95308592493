"""What every matplotlib picture shares."""

import io
import warnings
from collections.abc import Callable
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from c45py.core.text import as_bytes

GREY = "0.45"
# Names are not formulas, and the same result gives the same file.
STYLE: Any = {"text.parse_math": False, "svg.hashsalt": "c45py", "axes.spines.top": False, "axes.spines.right": False}
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def picture(draw: Callable[[Figure], None], picture_format: str) -> bytes:
    """The `png`, `svg` or `pdf` file of what `draw` puts on a new figure."""
    content = io.BytesIO()
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((8, 5.5), 130, layout="constrained")
        draw(figure)
        figure.savefig(content, format=picture_format, metadata=UNDATED.get(picture_format))
    return content.getvalue()


def legible(text: str) -> str:
    return as_bytes(text).decode(errors="replace")
