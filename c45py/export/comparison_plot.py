"""A picture of a comparison: each learner's error, the least at the top."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from c45py.export.canvas import GREY, legible, picture
from c45py.validation.comparison import Standing

GROUPS = {True: ("the best, or not significantly worse", "tab:blue", "o"), False: ("significantly worse", GREY, "s")}


def plot(standings: Sequence[Standing], name: str, picture_format: str) -> bytes:
    ranked = sorted(standings, key=lambda standing: standing.result.error)
    return picture(lambda figure: _draw(figure, ranked, name), picture_format)


def _draw(figure: Figure, ranked: list[Standing], name: str) -> None:
    figure.set_figheight(1.6 + 0.4 * len(ranked))
    axes = figure.add_subplot()
    for among_best, (label, colour, marker) in GROUPS.items():
        points = [
            (each.result.error, row, each.result.standard_error)
            for row, each in enumerate(ranked)
            if each.among_best == among_best
        ]
        if points:
            errors, rows, spreads = zip(*points, strict=True)
            axes.errorbar(errors, rows, xerr=spreads, fmt=marker, color=colour, capsize=3, label=label, clip_on=False)
    for row, each in enumerate(ranked):
        end = each.result.error + each.result.standard_error, row
        axes.annotate(f"{each.result.error:.1%}", end, (7, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(ranked)), [legible(each.learner) for each in ranked])
    axes.set_ylim(len(ranked) - 0.5, -0.5)
    axes.set_xlim(0, 1.12 * max(0.01, *(each.result.error + each.result.standard_error for each in ranked)))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", color="0.92")
    axes.set_xlabel("error on unseen cases, ± one standard error")
    axes.set_title(legible(f"{name}: {len(ranked[0].result.folds)}-fold cross-validation"))
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
