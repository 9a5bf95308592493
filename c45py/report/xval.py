"""The results of a cross-validation: release 8's `.tres` and `.rres`, and c45py's summary."""

import re
from collections.abc import Mapping, Sequence

from c45py.core.machine import f32
from c45py.report.layout import table
from c45py.validation.cross_validation import CrossValidation

RESULT_MARK = b"   <<\n"
FIGURE = rb"[0-9]+(?:\.[0-9]+)?"


def results_file(reports: Sequence[bytes]) -> bytes:
    """Each fold's marked lines, on its training and on its test cases, and then the mean of each kind."""
    # The original's shell listed the reports by name, so fold 10 comes before fold 2.
    pairs = [_marked_lines(reports[fold]) for fold in sorted(range(len(reports)), key=str)]
    training, test = zip(*pairs, strict=True)
    means = b"\ntrain:\t" + _mean_line(training, test[-1]) + b"test:\t" + _mean_line(test, test[-1])
    return b"".join(map(b"".join, pairs)) + means


def _marked_lines(report: bytes) -> tuple[bytes, bytes]:
    test = report.rindex(RESULT_MARK)
    training = report.rindex(RESULT_MARK, 0, test)
    first, second = (report[report.rindex(b"\n", 0, mark) + 1 : mark] + RESULT_MARK for mark in (training, test))
    return first, second


def _mean_line(lines: Sequence[bytes], pattern: bytes) -> bytes:
    """The pattern line, with each figure replaced by the mean of those in its place."""
    columns = zip(*(re.findall(FIGURE, line) for line in lines), strict=True)
    return re.sub(FIGURE, lambda _: b"%.1f" % _mean(next(columns)), pattern)


def _mean(figures: Sequence[bytes]) -> float:
    total = 0.0
    for figure in figures:
        total = f32(total + f32(float(figure)))
    return f32(total / len(figures))


def summary(results: Mapping[str, CrossValidation], files: Sequence[str]) -> str:
    rows = [[name, f"{r.mean():.1%}", f"{r.standard_error():.1%}", f"{r.size:.1f}"] for name, r in results.items()]
    figures = table(["Model", "Mean error", "Standard error", "Mean size"], rows, "<>>>")
    return f"\nEvaluation on unseen cases:\n\n{figures}\nEach fold's results are in {' and '.join(files)}\n"
