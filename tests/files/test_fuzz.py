"""Damaged files must give sound cases or an InputError, and the same for any block size and number of threads."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from c45py.core.errors import InputError
from c45py.core.run import Run
from c45py.core.schema import Kind
from c45py.files.problem import load_problem
from c45py.files.source import Source

SOUND = {
    "names": b"y, n.\nv: a, b\\,c.\nx: continuous.\nw: discrete 9.\nid: ignore.\n",
    "data": b"a,1.5,p,1,y\nb\\,c, ?, q, 2, n.\na,-2e3,\np,3,y | note\na,7,r,4,n\n",
    "csv": b'v,x,c\na,1.5,y\n"b,\n""c""",,n\na,"-2e3",y\na,7,n\n',
    "arff": b"@relation r\n@attribute v {a,'b c'}\n@attribute x real\n@attribute c {y,n}\n@data\na,1,y\n'b c',?,n %\n",
}
PIECES = [*(bytes([byte]) for byte in b",.:|\\\n\r\t \"'?%{}e-09\0\xff\x1a"), b"", b"discrete", b"\r\n", b"1e99"]
edits = st.lists(st.tuples(st.integers(0, 120), st.integers(0, 3), st.sampled_from(PIECES)), min_size=1, max_size=4)


def outcome(stem, jobs):
    try:
        cases = load_problem(Source(stem), Run(jobs)).training
    except InputError as error:
        assert str(error).startswith("t.")
        return str(error)
    assert cases.labels.min() >= 0 and cases.labels.max() < len(cases.schema.classes)
    for attribute, column in zip(cases.schema.attributes, cases.values.T, strict=True):
        known = column[~np.isnan(column)]
        assert np.isfinite(known).all()
        assert attribute.kind is Kind.CONTINUOUS or set(known) <= set(range(len(attribute.values)))
    return cases.schema, cases.values.tobytes(), cases.labels.tolist(), cases.lines.tolist()


@pytest.mark.parametrize("suffix", SOUND)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=80)
@given(changes=edits)
def test_a_damaged_file_is_read_or_refused(write, monkeypatch, suffix, changes):
    text = SOUND[suffix]
    for at, removed, piece in changes:
        at %= len(text) + 1
        text = text[:at] + piece + text[at + removed :]
    write(**SOUND | {suffix: text})
    stem = "t" if suffix in ("names", "data") else f"t.{suffix}"
    whole = outcome(stem, 1)
    with monkeypatch.context() as patch:
        patch.setattr("c45py.files.blocks.BLOCK_SIZE", 5)
        patch.setattr("c45py.core.workers.SECONDS_BEFORE_WORKERS", -1)
        assert outcome(stem, 2) == whole
