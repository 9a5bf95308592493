"""A picture of how a model does on unseen cases: its ROC and gains curves, and its error by size."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from c45py.export.canvas import GREY, legible, picture
from c45py.model.base import Model
from c45py.validation.estimate import Estimate
from c45py.validation.scores import of_classes

MOST_CURVES = 8
MOST_POINTS = 2000


def plot(model: Model, estimate: Estimate, picture_format: str) -> bytes:
    return picture(lambda figure: _draw(figure, model, estimate), picture_format)


def _draw(figure: Figure, model: Model, estimate: Estimate) -> None:
    """Of two classes, only the rarer has curves, since the other's say the same."""
    panels = 2 + (len(estimate.by_size) > 1)
    figure.set_size_inches(4.8 * panels, 5.4)
    *sizes, roc, gains = figure.subplots(1, panels)
    for axes in sizes:
        _draw_sizes(axes, model, estimate)
    curves = of_classes(estimate.scores).curves
    rarest_first = sorted(curves, key=lambda label: curves[label].hits[-1])
    for label in rarest_first[:1] if len(curves) == 2 else sorted(rarest_first[-MOST_CURVES:]):
        points = np.unique(np.linspace(0, len(curves[label].hits) - 1, MOST_POINTS).astype(int))
        hits, false_alarms = (each[points] for each in curves[label])
        name = legible(f"{model.schema.class_name} = {model.classes[label]} (AUC {curves[label].area:.3f})")
        roc.plot(false_alarms / false_alarms[-1], hits / hits[-1], label=name, clip_on=False)
        gains.plot((hits + false_alarms) / (hits + false_alarms)[-1], hits / hits[-1], clip_on=False)
    _frame(roc, "ROC", "other cases taken for it (false positive rate)")
    _frame(gains, "Gains", "all cases, taken from the likeliest down")
    figure.suptitle(f"{model.learner}, on unseen cases")
    lines = roc.get_lines()[:-1]  # named one by one, or a name that starts with `_` would be left out
    figure.legend(lines, [str(each.get_label()) for each in lines], loc="outside lower center", ncols=2, frameon=False)


def _draw_sizes(axes: Axes, model: Model, estimate: Estimate) -> None:
    sizes, name = list(estimate.by_size), "error" if model.costs is None else "cost"
    axes.plot(sizes, [scores.cost for scores in estimate.by_size.values()], "o-", color="0.2", clip_on=False)
    axes.axvline(model.size, color=GREY, linestyle="--", linewidth=1)
    axes.annotate("this tree", (model.size, 0.96), (4, 0), ("data", "axes fraction"), "offset points", color=GREY)
    axes.set(title="Size", xlabel="leaves, at most", ylabel=name, xscale="log", ylim=(0, None), box_aspect=1)
    axes.set_xticks(sizes, list(map(str, sizes)))
    axes.minorticks_off()
    axes.grid(color="0.92")
    if model.costs is None:
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def _frame(axes: Axes, title: str, across: str) -> None:
    axes.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1)
    axes.set(title=title, xlabel=across, ylabel="cases of the class found (recall)", xlim=(0, 1), ylim=(0, 1), aspect=1)
    axes.grid(color="0.92")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(PercentFormatter(1))
