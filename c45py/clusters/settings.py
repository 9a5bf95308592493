"""What a user may choose about a clustering."""

from typing import NamedTuple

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
