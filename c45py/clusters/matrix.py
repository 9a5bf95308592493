"""Distances that are looked up, for cases that have no attributes."""

from typing import Any

import numpy as np

from c45py.core.arrays import SingleArray


class MatrixDistance:
    """Does what a `Distance` does, for points whose one coordinate is their row in a matrix."""

    def __init__(self, matrix: SingleArray, points: SingleArray) -> None:
        self.matrix, self.held = matrix, points[:, 0].astype(np.intp)

    def table(self, points: SingleArray) -> SingleArray:
        return self.matrix[np.ix_(points[:, 0].astype(np.intp), self.held)]

    def put(self, place: int, points: Any, row: int) -> None:
        self.held[place] = points[row, 0]

    def measure(self, points: Any, row: int, count: int, out: Any, line: int) -> None:
        np.asarray(out)[line, :count] = self.matrix[int(points[row, 0]), self.held[:count]]
