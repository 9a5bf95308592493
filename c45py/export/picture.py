"""Drawing a graph with Graphviz."""

import subprocess
from collections.abc import Iterable

from c45py.core.errors import InputError, setting

# Graphviz takes minutes over more, and nobody could read the result.
MOST_BRANCHES = 2000
PNG_OPTIONS = ("-Gdpi=192", "-Gsize=100,100")  # inches; Cairo cannot draw more than 32,767 pixels a side


def draw(graph: Iterable[str], image_format: str) -> bytes:
    """An `svg`, `png` or `pdf` image. `graph` is DOT text, with no more than one branch in a piece."""
    pieces = list(graph)
    branches = sum(" -> " in piece and "title -> " not in piece for piece in pieces)
    if branches > MOST_BRANCHES:
        raise InputError(
            f"the picture would have {branches:,} branches, and at most {MOST_BRANCHES:,} can be drawn; "
            f"give a smaller {setting('depth')}, or export it as dot"
        )
    command = ["dot", f"-T{image_format}", *(PNG_OPTIONS if image_format == "png" else ())]
    try:
        drawn = subprocess.run(command, input="".join(pieces).encode(), capture_output=True, check=False)
    except FileNotFoundError:
        raise InputError(
            f"drawing {image_format.upper()} needs Graphviz, and its `dot` program is not on the PATH; "
            "install it (`apt install graphviz` or `brew install graphviz`), or export it as dot"
        ) from None
    if drawn.returncode:
        raise InputError(f"Graphviz could not draw the picture: {drawn.stderr.decode(errors='replace').strip()}")
    return drawn.stdout
