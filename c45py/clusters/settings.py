"""What a user may choose about a clustering."""

import re
from collections.abc import Container
from math import inf
from typing import Any

from c45py.core.errors import InputError, setting
from c45py.core.options import Settings, option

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


def _count_or_auto(given: Any) -> int | None:
    return None if given == "auto" else _from_one(given, "neither a number from 1 up nor 'auto'")


def _case_numbers(given: Any) -> tuple[int, ...]:
    cases = given.split(",") if isinstance(given, str) else given
    return tuple(_from_one(case, "not a case's number, from 1 up") for case in cases)


def _from_one(given: Any, otherwise: str) -> int:
    if not re.fullmatch("0*[1-9][0-9]{0,17}", str(given).strip()):
        raise ValueError(f"{given!r} is {otherwise}")
    return int(given)


class ClusterSettings(Settings):
    method: str = option(
        None,
        choices=tuple(METHODS),
        help="k-means, one of five hierarchies, or a mixture.  [default: kmeans; with --distances, average]",
    )
    k: int | None = option(
        None,
        "-k",
        parse=_count_or_auto,
        metavar="N",
        help="How many clusters; auto chooses by silhouette, or for a mixture by BIC.  [default: auto]",
    )
    max_k: int = option(10, range=(2, inf), help="The most clusters that -k auto tries.")
    height: float | None = option(None, range=(0.0, inf), metavar="H", help="Cut a hierarchy at this height.")
    distance: str = option("euclidean", choices=("euclidean", "manhattan"), help="How differences add up.")
    scale: str = option(
        "spread", choices=tuple(SCALES), help="Give attributes an equal spread, or range; rank tames skewed amounts."
    )
    distances: bool = option(False, help="The table holds the distances between the cases, for a hierarchy.")
    seed: int = option(0, range=(0, inf), help="Seeds the starts and the samples.")
    restarts: int = option(10, range=(1, inf), help="How many starts k-means or EM tries.")
    start: tuple[int, ...] | None = option(
        None, parse=_case_numbers, metavar="CASES", help="Start from these cases, such as 1,4,7."
    )
    iterations: int = option(1000, range=(1, inf), help="The most iterations of one run.")
    tolerance: float | None = option(
        None,
        range=(0.0, inf),
        metavar="GAIN",
        help="Stop EM when the log-likelihood gains less a case.  [default: 1e-6; above 5000 cases 1e-4]",
    )
    verbose: bool = option(False, "-v", help="Show each iteration.")

    def __post_init__(self) -> None:
        super().__post_init__()
        # k-means cannot take distances.
        vars(self)["method"] = self.method or ("average" if self.distances else "kmeans")

    @property
    def manhattan(self) -> bool:
        return self.distance == "manhattan"

    @property
    def start_rows(self) -> list[int]:
        return [case - 1 for case in self.start or ()]

    def check(self, given: Container[str]) -> None:
        """Refuse options that do not go together. `given` has the names of those that the user gave."""
        for name, methods in METHODS_TAKING.items():
            if name in given and self.method not in methods:
                raise InputError(f"{setting(name)} needs {setting('method', '|'.join(methods))}")
        for name in NEEDING_ATTRIBUTES:
            if name in given and self.distances:
                raise InputError(f"{setting(name)} needs attributes, and cannot go with {setting('distances')}")
        k, start = setting("k"), setting("start")
        faults = {
            f"Give {k} or {setting('height')}, not both": self.k and "height" in given,
            f"{setting('max_k')} needs {setting('k', 'auto')}": "max_k" in given
            and (self.k or self.start or "height" in given),
            f"{start} needs {self.k} cases, one a cluster": self.k and len(self.start_rows) not in (0, self.k),
            f"{start} names a case twice": len(set(self.start_rows)) < len(self.start_rows),
            f"{setting('restarts')} cannot go with {start}": self.start and "restarts" in given,
        }
        for message, found in faults.items():
            if found:
                raise InputError(message)
