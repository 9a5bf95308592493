"""Keeping an old model from being read with a newer names file.

A saved model holds numbers and no names. So when c45py replaces a names file that it wrote, as it does when a table
has changed, the new one lists the checksums of the models that were beside the old one, in comments.
"""

import zlib
from collections.abc import Container

MARK = b"| saved for an earlier version of this file: "
MODEL_SUFFIXES = ("tree", "unpruned", "rules")


def renewed_names(stem: str, names: bytes, replaced: Container[str]) -> bytes:
    """What to write as the stem's names file, when the models at the `replaced` paths are saved with it."""
    old_names, *old_marks = _content(f"{stem}.names").split(MARK)
    others = [_content(path) for suffix in MODEL_SUFFIXES if (path := f"{stem}.{suffix}") not in replaced]
    marks = [_mark(model) for model in others if model and (old_names != names or _mark(model) in old_marks)]
    return MARK.join([names, *marks])


def is_outdated(stem: str, model: bytes) -> bool:
    marks = _content(f"{stem}.names").split(MARK)[1:]
    return bool(marks) and _mark(model) in marks


def _mark(model: bytes) -> bytes:
    return b"%08x\n" % zlib.crc32(model)


def _content(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return b""
