"""Pictures of association rules and itemsets, drawn with matplotlib after the manner of R's arulesViz."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from c45py.core.arrays import DoubleArray
from c45py.core.run import ignore
from c45py.core.text import counted
from c45py.export.canvas import GREY, legible, picture
from c45py.export.wording import printable
from c45py.itemsets.ranking import ranked
from c45py.itemsets.result import MiningResult
from c45py.itemsets.rows import MEASURES, ItemsetBatch, Row, rows_of

MOST_POINTS = 20_000
MOST_IN_GRAPH = 12
MOST_BARS = 30
ITEMS_IN_FULL_SIZE = 30
LONGEST_NAME = 32
LONGEST_ITEMSET = 70
SHADES = LinearSegmentedColormap.from_list("lift", ["#fdd9b5", "#f2703f", "#99000d"])
SUPPORT, CONFIDENCE, LIFT = map(MEASURES.index, ("support", "confidence", "lift"))


def plot(result: MiningResult, batches: Sequence[ItemsetBatch], name: str, picture_format: str) -> bytes:
    """Rules by support, confidence and lift, beside a graph of the first few; or the commonest itemsets as bars."""
    return picture(lambda figure: _draw(figure, result, batches, name), picture_format)


def _draw(figure: Figure, result: MiningResult, batches: Sequence[ItemsetBatch], name: str) -> None:
    total, count = result.baskets.total, sum(batch.rows for batch in batches)
    figure.suptitle(f"{_label(name, LONGEST_ITEMSET)}: {counted(count, 'rule' if result.rules else 'itemset')}")
    if not count:
        return
    order = result.sort or ("lift" if result.rules else "support")
    best = list(rows_of(ranked(batches, order, total, MOST_IN_GRAPH if result.rules else MOST_BARS, ignore), total))
    if not result.rules:
        _bars(figure.add_subplot(), best, result.baskets.names, count)
        return
    figure.set_size_inches(13, 6)
    step = -(-count // MOST_POINTS)
    sample = np.array([row.measures for row in rows_of(batches, total, step)])
    lifts = [*sample[:, LIFT], *(row.measures[LIFT] for row in best)]
    shades = ScalarMappable(Normalize(min(*lifts, 1), max(*lifts, 1.01)), SHADES)
    left, right = figure.subplots(1, 2, width_ratios=(1, 1.15))
    _scatter(left, sample, shades)
    left.set_title(f"A sample of {len(sample)}" if step > 1 else "Every rule", fontsize="medium")
    figure.colorbar(shades, ax=left, label="lift", shrink=0.8)
    _graph(right, best, result.baskets.names, shades)
    right.set_title(f"The best {len(best)} by {order}, sized by support", fontsize="medium")


def _label(text: str, most: int = LONGEST_NAME) -> str:
    return printable(legible(text if len(text) <= most else text[: most - 1] + "…"))


def _scatter(axes: Axes, measures: DoubleArray, shades: ScalarMappable) -> None:
    measures = measures[measures[:, LIFT].argsort(kind="stable")]  # the highest on top
    size = float(np.clip(6000 / len(measures), 8, 70))
    colours = shades.to_rgba(measures[:, LIFT])
    axes.scatter(measures[:, SUPPORT], measures[:, CONFIDENCE], size, colours, edgecolors=GREY, linewidths=size / 150)
    axes.set(xlabel="support", ylabel="confidence")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(PercentFormatter(1))
    axes.locator_params(axis="x", nbins=6)


def _graph(axes: Axes, rules: Sequence[Row], names: Sequence[str], shades: ScalarMappable) -> None:
    """Each rule is a circle, with lines from the items on its left and arrows to those on its right."""
    heights = 1 - (np.arange(len(rules)) + 0.5) / len(rules)
    supports = np.array([rule.measures[SUPPORT] for rule in rules])
    sizes = 130 + 170 * supports / supports.max()
    lifts = np.array([rule.measures[LIFT] for rule in rules])
    axes.scatter(np.zeros(len(rules)), heights, sizes, shades.to_rgba(lifts), edgecolors=GREY, linewidths=0.5, zorder=3)
    for number, (height, shade) in enumerate(zip(heights, np.asarray(shades.norm(lifts)), strict=True), 1):
        axes.text(0, height, str(number), ha="center", va="center", size=7, color="white" if shade > 0.6 else "black")
    for x, sides in (-1, [rule.left for rule in rules]), (1, [rule.right for rule in rules]):
        # An item stands level with its rules, as far as it can, so that few lines cross.
        levels = {item: heights[[item in side for side in sides]].mean() for side in sides for item in side}
        items = sorted(levels, key=levels.__getitem__)
        for rank, item in enumerate(items):
            y = (rank + 0.5) / len(items)
            size = min(9, 9 * ITEMS_IN_FULL_SIZE / len(items))
            axes.text(1.04 * x, y, _label(names[item]), ha="left" if x > 0 else "right", va="center", size=size)
            for height in heights[[item in side for side in sides]]:
                arrow = {"arrowstyle": "-|>" if x > 0 else "-", "color": GREY, "linewidth": 0.7, "shrinkA": 0}
                axes.annotate("", (x, y), (0, height), arrowprops=arrow, zorder=1)
    axes.set(xlim=(-1.05, 1.05), ylim=(0, 1))
    axes.set_axis_off()


def _bars(axes: Axes, itemsets: Sequence[Row], names: Sequence[str], count: int) -> None:
    labels = [_label(", ".join(names[item] for item in row.left), LONGEST_ITEMSET) for row in itemsets]
    axes.barh(range(len(itemsets)), [row.measures[SUPPORT] for row in itemsets], color=SHADES(0.5))
    axes.set_yticks(range(len(itemsets)), labels, fontsize=8)
    axes.set(xlabel="support", ylim=(len(itemsets) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if count > len(itemsets):
        axes.set_title(f"The commonest {len(itemsets)}", fontsize="medium")
