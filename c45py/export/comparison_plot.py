"""A picture of a comparison: each learner's figure, the best at the top."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from c45py.export.canvas import GREY, legible, picture
from c45py.report.comparison import folds_text
from c45py.validation.comparison import Standing
from c45py.validation.measures import Measure

GROUPS = {True: ("the best, or not significantly worse", "tab:blue", "o"), False: ("significantly worse", GREY, "s")}


def plot(standings: Sequence[Standing], by: Measure, name: str, picture_format: str) -> bytes:
    ranked = sorted(standings, key=lambda standing: by.sign * (standing.result.mean(by) or 0))
    return picture(lambda figure: _draw(figure, ranked, by, name), picture_format)


def _draw(figure: Figure, ranked: list[Standing], by: Measure, name: str) -> None:
    figure.set_figheight(1.6 + 0.4 * len(ranked))
    axes = figure.add_subplot()
    points = [(each.result.mean(by) or 0, row, each.result.standard_error(by)) for row, each in enumerate(ranked)]
    for among_best, (label, colour, marker) in GROUPS.items():
        if group := [point for point, each in zip(points, ranked, strict=True) if each.among_best == among_best]:
            means, rows, spreads = zip(*group, strict=True)
            axes.errorbar(means, rows, xerr=spreads, fmt=marker, color=colour, capsize=3, label=label, clip_on=False)
    for mean, row, spread in points:
        axes.annotate(format(mean, by.layout), (mean + spread, row), (7, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(ranked)), [legible(each.learner) for each in ranked])
    axes.set_ylim(len(ranked) - 0.5, -0.5)
    least = min((mean - spread for mean, _, spread in points if mean < 0), default=0)
    axes.set_xlim(1.12 * least, 1.12 * (max(0, *(mean + spread for mean, _, spread in points)) or 0.01))
    if by.layout.endswith("%"):
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", color="0.92")
    axes.set_xlabel(legible(f"{by.title} on unseen cases, ± one standard error"))
    axes.set_title(legible(f"{name}: cross-validation over {folds_text(ranked[0].result)}"))
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
