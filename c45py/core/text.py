"""Text as bytes, and the phrases that messages and reports share."""

import re
from collections.abc import Iterable, Sequence

from c45py.core.errors import InputError, setting

# Those below the space, except the tabs and line ends that lay a report out.
CONTROLS = bytes([*range(9), *range(11, 32)])
LOOK_ALIKES = str.maketrans("li!|o", "11110")


def as_bytes(text: str) -> bytes:
    """Text is UTF-8, and bytes that were not pass through unchanged."""
    return text.encode("utf-8", "surrogateescape")


def as_text(content: bytes) -> str:
    return content.decode("utf-8", "surrogateescape")


def require_utf8(texts: Iterable[str], destination: str) -> None:
    """Other bytes would reach it as characters that match nothing in the user's data."""
    for text in texts:
        try:
            text.encode()
        except UnicodeError:
            raise InputError(
                f"{shown(text)} is not UTF-8 text, so it cannot go into {destination}; read the cases with "
                f"{setting('encoding')}, such as cp1252, and learn any saved model again"
            ) from None


def harmless(report: bytes) -> bytes:
    r"""With one visible character for each that a terminal would act on, so that columns stay in line.

    >>> harmless(b"\x1b[2J\ta").decode()
    '␛[2J\ta'
    """
    if len(report.translate(None, CONTROLS + b"\xc2")) == len(report):  # several times as fast as the search
        return report
    return re.sub(
        rb"([%b])|\xc2[\x80-\x9f]" % CONTROLS,
        lambda match: (chr(ord("␀") + ord(match[1])) if match[1] else "\ufffd").encode(),
        report,
    )


def counted(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else noun.replace('leaf', 'leave') + 's'}"


def first_few(texts: Sequence[str], most: int) -> str:
    return ", ".join(texts[:most]) + ", ..." * (len(texts) > most)


def shown(text: str) -> str:
    """A user's text as a message quotes it: short, and with nothing that a terminal would act on."""
    short = text if len(text) <= 60 else text[:57] + "..."
    return f"`{short if short.isprintable() else ''.join(c if c.isprintable() else repr(c)[1:-1] for c in short)}`"


def nearest(text: str, names: Sequence[str]) -> str:
    """The end of a message about a name that is not one of `names`."""
    from difflib import get_close_matches

    folded, given = {name.casefold(): name for name in reversed(names[:2000])}, text[:100].casefold()
    # A look-alike comes first, or `-1` would be told to become `1` where `-l` is meant.
    alike = [name for name in folded if name.translate(LOOK_ALIKES) == given.translate(LOOK_ALIKES)]
    for match in get_close_matches(given, alike or folded, 1, cutoff=0 if alike else 0.5):
        return f"; did you mean {shown(folded[match])}?"
    return f"; choose from {first_few([shown(name) for name in names[:9]], 8)}" if names else ""
