"""Pictures of a clustering, drawn with matplotlib."""

from functools import partial

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from c45py.clusters.hierarchy.dendrogram import Dendrogram
from c45py.clusters.learn import Clustering
from c45py.clusters.projection import project
from c45py.clusters.settings import METHODS
from c45py.clusters.space import sample_rows
from c45py.core.schema import Attribute
from c45py.core.spelling import mean_text
from c45py.export.canvas import GREY, legible, picture
from c45py.export.wording import printable
from c45py.report.dendrogram import tip_name

MOST_POINTS = 5000
MOST_IN_LEGEND = 20
MOST_NAMED_TIPS = 150
MARKERS = "o^sDv"


def plot(clustering: Clustering, name: str, picture_format: str, leaves: int) -> bytes:
    """The dendrogram of a hierarchy, or else the cases in two dimensions."""
    return picture(lambda figure: _draw(figure, clustering, name, leaves), picture_format)


def _draw(figure: Figure, clustering: Clustering, name: str, leaves: int) -> None:
    axes = figure.add_subplot()
    axes.set_title(legible(f"{name}: {METHODS[clustering.settings.method]}, k = {clustering.k}"))
    if isinstance(clustering.model, Dendrogram):
        leaves = min(max(leaves, clustering.k), clustering.space.size)
        figure.set_figwidth(max(8, 2 + 0.12 * min(leaves, MOST_NAMED_TIPS)))
        _dendrogram(axes, clustering, clustering.model, leaves)
    else:
        _scatter(axes, clustering)
    if clustering.k <= MOST_IN_LEGEND:
        figure.legend(handles=_keys(clustering), title="cluster (cases)", loc="outside right center", frameon=False)


def _label(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def _colour(cluster: int) -> tuple[float, float, float, float]:
    return colormaps["tab10"](cluster % 10)


def _marker(cluster: int) -> str:
    return MARKERS[cluster // 10 % len(MARKERS)]


def _keys(clustering: Clustering) -> list[Line2D]:
    return [
        Line2D([], [], color=_colour(cluster), marker=_marker(cluster), linestyle="", label=f"{cluster + 1} ({size})")
        for cluster, size in enumerate(clustering.sizes.tolist())
    ]


def _dendrogram(axes: Axes, clustering: Clustering, dendrogram: Dendrogram, leaves: int) -> None:
    tips, joins = dendrogram.crown(leaves)
    clusters = clustering.training.labels[dendrogram.first_cases]
    first_undone = 2 * dendrogram.cases - clustering.k
    places = {tip: (float(x), 0.0) for x, tip in enumerate(tips)}
    for join in joins:
        height, branches = dendrogram.height(join), dendrogram.branches(join)
        for branch in branches:
            x, y = places[branch]
            axes.plot([x, x], [y, height], color=GREY if branch >= first_undone else _colour(clusters[branch]))
        left, right = (places[branch][0] for branch in branches)
        axes.plot([left, right], [height, height], color=GREY if join >= first_undone else _colour(clusters[join]))
        places[join] = (left + right) / 2, height
    if clustering.k > 1:
        below = dendrogram.height(first_undone - 1)
        cut = clustering.settings.height or (below + dendrogram.height(first_undone)) / 2
        axes.axhline(cut, color=GREY, linestyle="--", linewidth=0.8)
    named = tips if len(tips) <= MOST_NAMED_TIPS else []
    axes.set_xticks(
        range(len(named)),
        [tip_name(dendrogram, tip, clustering.training.names) for tip in named],
        rotation=90,
        fontsize=8,
    )
    axes.set(xlim=(-1, len(tips)), ylim=(0, None), ylabel="height")


def _tick_text(attribute: Attribute, held: float, _: int) -> str:
    return mean_text(held + attribute.origin, attribute)


def _scatter(axes: Axes, clustering: Clustering) -> None:
    rows = sample_rows(clustering.space.size, MOST_POINTS, clustering.settings.seed)
    cases, labels = clustering.training.cases.take(rows), clustering.training.labels[rows]
    (x, x_name, x_attribute), (y, y_name, y_attribute) = project(clustering.space.take(rows), cases)
    for axis, attribute in (axes.xaxis, x_attribute), (axes.yaxis, y_attribute):
        if attribute and (attribute.has_form or attribute.origin):
            axis.set_major_locator(MaxNLocator(4, integer=bool(attribute.date_format)))
            axis.set_major_formatter(partial(_tick_text, attribute))
    size = float(np.clip(8000 / len(rows), 6, 40))
    for cluster in np.unique(labels).tolist():
        own = labels == cluster
        colour = _colour(cluster)
        axes.scatter(x[own], y[own], size, color=colour, marker=_marker(cluster), alpha=0.65, linewidths=0)
        if own.sum() >= 5:  # or the number would hide the cases
            badge = {"boxstyle": "circle", "facecolor": "white", "edgecolor": colour, "alpha": 0.9}
            axes.text(x[own].mean(), y[own].mean(), str(cluster + 1), ha="center", va="center", bbox=badge)
    axes.set_xlabel(_label(x_name), fontsize="small")
    axes.set_ylabel(_label(y_name), fontsize="small")
    if len(rows) < clustering.space.size:
        axes.set_title(f"{axes.get_title()} (a sample of {len(rows)} cases)")
