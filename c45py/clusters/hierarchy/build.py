"""Building a hierarchy by the method that suits the linkage, if it fits in memory."""

from c45py.clusters.hierarchy.chain import chain_joins, most_bytes
from c45py.clusters.hierarchy.dendrogram import Dendrogram, dendrogram_of
from c45py.clusters.hierarchy.divisive import divisive_joins
from c45py.clusters.hierarchy.single import single_joins
from c45py.clusters.hierarchy.ward import ward_joins
from c45py.clusters.settings import HIERARCHIES, METHODS
from c45py.clusters.space import Space
from c45py.core.errors import InputError, setting
from c45py.core.memory import memory_limit
from c45py.core.run import ProgressObserver, ignore

# A centroid has a coordinate for each nominal value; with more than this, stored distances are quicker.
MOST_VALUES_IN_CENTROIDS = 300


def hierarchy(space: Space, method: str, jobs: int = 1, progress: ProgressObserver = ignore) -> Dendrogram:
    if _stores_distances(space, method):
        _check_memory(space, method)
        return dendrogram_of(chain_joins(space, method, progress))
    if method == "single":
        return dendrogram_of(single_joins(space, progress))
    return dendrogram_of((ward_joins if method == "ward" else divisive_joins)(space, jobs, progress))


def _stores_distances(space: Space, method: str) -> bool:
    if method == "ward":
        return space.metric.manhattan or int(space.value_counts.sum()) > MOST_VALUES_IN_CENTROIDS
    return method in ("complete", "average")


def _check_memory(space: Space, method: str) -> None:
    needed, available = most_bytes(space.size), memory_limit()
    if needed > available:
        *others, last = (
            other for other in (METHODS if space.matrix is None else HIERARCHIES) if not _stores_distances(space, other)
        )
        raise InputError(
            f"{setting('method', method)} may need {needed / 1e9:,.1f} GB for {space.size} cases, and there is "
            f"{available / 1e9:,.1f} GB; {', '.join(others)} and {last} would fit"
        )
