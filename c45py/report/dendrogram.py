"""The top of a hierarchy, drawn in text."""

from collections.abc import Sequence

from c45py.clusters.hierarchy.dendrogram import Dendrogram
from c45py.core.arrays import IntArray
from c45py.core.text import shown
from c45py.report.layout import table

WIDTH = 40


def tip_name(dendrogram: Dendrogram, node: int, names: Sequence[str]) -> str:
    if node >= dendrogram.cases:
        return f"{dendrogram.sizes[node]} cases"
    return shown(names[node])[1:-1] if names and names[node].strip() else f"case {node + 1}"


def dendrogram_text(dendrogram: Dendrogram, labels: IntArray, leaves: int, names: Sequence[str]) -> str:
    """A line for each tip. It runs right until it joins a line above it, at the height that it ends with."""
    tips, joins = dendrogram.crown(leaves)
    canvas = [[" "] * WIDTH for _ in tips]
    heights = [""] * len(tips)
    places = {tip: (line, -1) for line, tip in enumerate(tips)}  # where each node's line ends so far
    highest = dendrogram.height(joins[-1]) or 1
    for join in joins:
        ends = [places[branch] for branch in dendrogram.branches(join)]
        column = 1 + round((WIDTH - 2) * dendrogram.height(join) / highest)
        (upper, _), (lower, _) = ends
        for line in range(upper + 1, lower):
            if canvas[line][column] == " ":
                canvas[line][column] = "|"
        for line, reached in ends:
            canvas[line][reached + 1 : column] = "-" * (column - reached - 1)
            canvas[line][column] = "+"
        places[join] = upper, column
        heights[lower] = f"{dendrogram.height(join):.4g}"
    rows = (
        (str(labels[dendrogram.first_cases[tip]] + 1), tip_name(dendrogram, tip, names), "".join(line), height)
        for tip, line, height in zip(tips, canvas, heights, strict=True)
    )
    return table(("Cluster", "Members", "", "Joins at"), rows, "><<>")
