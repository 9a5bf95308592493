"""What a user may choose about a clustering."""

from collections.abc import Container
from typing import NamedTuple

from c45py.core.errors import InputError, setting

HIERARCHIES = ("single", "complete", "average", "ward", "divisive")
METHODS = {
    "kmeans": "k-means",
    "single": "single linkage",
    "complete": "complete linkage",
    "average": "average linkage",
    "ward": "Ward's linkage",
    "divisive": "divisive",
    "em": "mixture by EM",
}
SCALES = {"spread": "scaled by spread", "range": "scaled by range", "rank": "scaled by rank", "none": "unscaled"}
METHODS_TAKING = {
    **dict.fromkeys(("start", "restarts", "iterations", "verbose"), ("kmeans", "em")),
    **dict.fromkeys(("height", "leaves", "newick", "linkage", "distances"), HIERARCHIES),
    "tolerance": ("em",),
}
NEEDING_ATTRIBUTES = ("distance", "scale", "target", "nominal", "ignore", "unseen", "test", "describe", "save", "keep")
DEFAULT_HIERARCHY = "average"
"""The method for distances, which k-means cannot take."""


class ClusterSettings(NamedTuple):
    method: str = "kmeans"
    k: int | None = None
    """None leaves it to `start` or `height`, or else to the data."""
    max_k: int = 10
    height: float | None = None
    manhattan: bool = False
    scale: str = "spread"
    seed: int = 0
    restarts: int = 10
    start: tuple[int, ...] = ()
    """The positions of the cases that are the first centres."""
    iterations: int = 1000
    tolerance: float | None = None
    """EM stops once an iteration adds less than this to the mean log-likelihood."""
    traced: bool = False

    def check(self, given: Container[str]) -> None:
        """Refuse options that do not go together. `given` has the names of those that the user gave."""
        for name, methods in METHODS_TAKING.items():
            if name in given and self.method not in methods:
                raise InputError(f"{setting(name)} needs {setting('method', '|'.join(methods))}")
        for name in NEEDING_ATTRIBUTES:
            if name in given and "distances" in given:
                raise InputError(f"{setting(name)} needs attributes, and cannot go with {setting('distances')}")
        k, start = setting("k"), setting("start")
        faults = {
            f"Give {k} or {setting('height')}, not both": self.k and "height" in given,
            f"{setting('max_k')} needs {setting('k', 'auto')}": "max_k" in given
            and (self.k or self.start or "height" in given),
            f"{start} needs {self.k} cases, one a cluster": self.k and len(self.start) not in (0, self.k),
            f"{start} names a case twice": len(set(self.start)) < len(self.start),
            f"{setting('restarts')} cannot go with {start}": self.start and "restarts" in given,
        }
        for message, found in faults.items():
            if found:
                raise InputError(message)
