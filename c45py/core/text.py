"""Text as bytes, and the phrases that messages and reports share."""

from collections.abc import Sequence


def as_bytes(text: str) -> bytes:
    """Text is UTF-8, and bytes that were not pass through unchanged."""
    return text.encode("utf-8", "surrogateescape")


def as_text(content: bytes) -> str:
    return content.decode("utf-8", "surrogateescape")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def shown(text: str) -> str:
    """A user's text as a message quotes it: short, and with nothing that a terminal would act on."""
    short = text if len(text) <= 60 else text[:57] + "..."
    return "`" + "".join(c if c.isprintable() else repr(c)[1:-1] for c in short) + "`"


def nearest(text: str, names: Sequence[str]) -> str:
    """The end of a message about a name that is not one of `names`."""
    from difflib import get_close_matches

    folded = {name.casefold(): name for name in reversed(names[:2000])}
    for match in get_close_matches(text[:100].casefold(), folded, 1, cutoff=0.5):
        return f"; did you mean {shown(folded[match])}?"
    return "; choose from " + ", ".join(map(shown, names[:8])) + (", ..." if len(names) > 8 else "") if names else ""
