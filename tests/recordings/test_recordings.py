"""Runs of C4.5 release 8 itself, recorded on seeded problems and on those in data/ (see its README for credits)."""

import base64
import hashlib
import json
import lzma
from pathlib import Path

import pytest

RECORDED = json.loads(lzma.decompress(Path(__file__).with_name("release8.json.xz").read_bytes()))


@pytest.mark.parametrize("run", RECORDED["runs"], ids=lambda run: run["id"])
def test_the_output_is_release_8s(c45py, folder, run):
    for name, text in RECORDED["problems"][run["problem"]].items():
        (folder / name).write_bytes(text.encode())
    for name, content in run["given"].items():
        (folder / name).write_bytes(base64.b64decode(content))

    outcome = c45py(*run["arguments"], stdin=run["stdin"])

    assert outcome.status == 0, outcome.err
    if run["stdout"] is not None:
        assert outcome.out.replace("Thu Jan  1 00:00:00 1970", "DATE", 1) == run["stdout"]
    assert {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in run["sha256"]} == run["sha256"]
