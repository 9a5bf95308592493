"""Keeping a model in release 8's format from being read with other names than it was learned with.

Such a file must stay byte for byte, and holds only numbers. So a hidden file beside it has a line for each model: its
suffix, the checksum of its bytes, and that of the names which its numbers stand for.
"""

import os
import zlib
from collections.abc import Iterable, Iterator, Mapping

from c45py.files.saved.file_bytes import FileBytes
from c45py.files.source import MODEL_SUFFIXES
from c45py.model.base import Model

# Version 0.1.0 listed the checksums of outdated models in a table's names file, after this.
OUTDATED_MARK = b"| saved for an earlier version of this file: "
NO_NAMES = b"outdated"

Chunks = Iterable[bytes | memoryview]


def with_fingerprints(stem: str, models: Mapping[str, tuple[Model, Chunks]], outdating: bool) -> dict[str, Chunks]:
    """The files to write for the models of these suffixes. With `outdating`, those that are left lose their names."""
    lines = _lines(stem)
    for suffix in MODEL_SUFFIXES if outdating else ():
        if file_content(f"{stem}.{suffix}", 1):
            with open(f"{stem}.{suffix}", "rb") as file:
                lines[suffix.encode()] = b"%08x %s" % (FileBytes(file).checksum(), NO_NAMES)

    def summed(suffix: str, model: Model, chunks: Chunks) -> Iterator[bytes | memoryview]:
        checksum = 0
        for chunk in chunks:
            checksum = zlib.crc32(chunk, checksum)
            yield chunk
        lines[suffix.encode()] = b"%08x %s" % (checksum, _fingerprint(model))

    def listing() -> Iterator[bytes]:
        yield from (b"%s %s\n" % line for line in sorted(lines.items()))

    files: dict[str, Chunks] = {f"{stem}.{suffix}": summed(suffix, *each) for suffix, each in models.items()}
    return files | ({_path(stem): listing()} if lines or models else {})


def names_files(stem: str, names: bytes) -> dict[str, Chunks]:
    """The files to write to give a stem these names, under which its old models would mean something else."""
    old_names = file_content(f"{stem}.names")
    return {f"{stem}.names": [names], **with_fingerprints(stem, {}, outdating=old_names not in (b"", names))}


def is_outdated(stem: str, suffix: str, content: FileBytes, model: Model) -> bool:
    """A model that another program saved has no line, and passes."""
    checksum = b"%08x" % content.checksum()
    listed, _, fingerprint = _lines(stem).get(suffix.encode(), b"").partition(b" ")
    if listed == checksum:
        return fingerprint != _fingerprint(model)
    return OUTDATED_MARK + checksum in file_content(f"{stem}.names")


def file_content(path: str, most: int = -1) -> bytes:
    """Nothing, unless it is an ordinary file."""
    if not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        return file.read(most)


def _fingerprint(model: Model) -> bytes:
    attributes = model.schema.attributes
    meanings = [(number, attributes[number].name, attributes[number].values) for number in sorted(model.tested)]
    return b"%08x" % zlib.crc32(ascii((model.schema.classes, meanings)).encode())


def _path(stem: str) -> str:
    folder, name = os.path.split(stem)
    return os.path.join(folder, f".{name}.c45py")


def _lines(stem: str) -> dict[bytes, bytes]:
    return dict(line.partition(b" ")[::2] for line in file_content(_path(stem)).splitlines())
