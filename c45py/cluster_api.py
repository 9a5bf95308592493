"""`c45py.cluster`: the command `cluster`, from Python."""

import os
from functools import cached_property
from typing import Any

import numpy as np

from c45py.api import FittedModel, load, reading_options, run_on, source_of, warn
from c45py.clusters.hierarchy.dendrogram import Dendrogram
from c45py.clusters.learn import Clustering, learn_clusters, learn_hierarchy
from c45py.clusters.profiles import named_centre
from c45py.clusters.settings import ClusterSettings
from c45py.core.arrays import DoubleArray
from c45py.core.cases import Cases
from c45py.core.errors import setting
from c45py.core.read_options import NO_CLASS
from c45py.core.run import Run
from c45py.core.text import counted, shown
from c45py.files.distances import read_distances, refuse_distances
from c45py.files.frames.frame import frame_of
from c45py.files.tables.columns import all_numbers
from c45py.files.unlabelled import could_be_square, load_distances, load_unlabelled
from c45py.report.clusters import LEAVES, report


class ClusterResult:
    """Clusters are numbered from 1, as the command numbers them. `print` gives the report."""

    def __init__(self, clustering: Clustering, index: Any, jobs: int | None) -> None:
        self._clustering, self._index, self._jobs = clustering, index, jobs
        self.k, self.silhouette = clustering.k, clustering.silhouette
        self.labels = clustering.training.labels + 1
        self.probabilities = clustering.training.probabilities
        """For a mixture, a row for each case and a column for each cluster."""
        self.centres = [named_centre(row, clustering.training.cases.schema) for row in clustering.centres]

    def __str__(self) -> str:
        return "".join(report(self._clustering, LEAVES)).lstrip("\n")

    def __repr__(self) -> str:
        return f"<c45py clusters: {counted(len(self.labels), 'case')} in {counted(self.k, 'cluster')}>"

    @property
    def linkage(self) -> DoubleArray | None:
        """For a hierarchy, SciPy's linkage matrix."""
        tree = self._clustering.model
        return (
            np.column_stack([tree.children, tree.heights, tree.sizes[tree.cases :]])
            if isinstance(tree, Dendrogram)
            else None
        )

    @cached_property
    def model(self) -> FittedModel:
        """To `predict` new cases' clusters, to `save` and to `export`."""
        return FittedModel(self._clustering.predictor(), self._jobs)

    def to_frame(self) -> Any:
        """A pandas DataFrame of `cluster`, and for a mixture `p_1`, `p_2`, ... It keeps a frame's index."""
        import pandas

        shares = () if self.probabilities is None else self.probabilities.T
        columns = {"cluster": self.labels, **{f"p_{number}": share for number, share in enumerate(shares, 1)}}
        return pandas.DataFrame(columns, self._index)


def cluster(
    data: Any, k: int | str | None = None, *, distances: bool = False, jobs: int | None = None, **options: Any
) -> ClusterResult:
    """Group `Cases`, or what `load` takes, with its keywords. The others are the options of `c45py cluster`."""
    reading = reading_options(data, options)
    ClusterSettings.check_names(options)
    options |= {"k": k, "distances": distances or None}
    settings = ClusterSettings(**{name: value for name, value in options.items() if value is not None})
    settings.check({name for name, value in (options | reading).items() if value is not None})
    run = run_on(jobs)
    if not distances:
        clustering = learn_clusters(_cases(data, reading, run), settings, jobs=run.jobs)
    elif isinstance(data, str | os.PathLike):
        clustering = learn_hierarchy(*load_distances(source_of(data, **reading), run), settings, run.jobs)
    else:
        frame = frame_of(data)
        matrix, names = read_distances(frame)
        clustering = learn_hierarchy(matrix, names * frame.is_named, settings, run.jobs)
    for note in clustering.doubts():
        warn(note)
    index = data.index if hasattr(data, "iloc") else clustering.training.names or None
    return ClusterResult(clustering, index, jobs)


def _cases(data: Any, reading: dict[str, Any], run: Run) -> Cases:
    if isinstance(data, Cases):
        return data
    if isinstance(data, str | os.PathLike):
        source = source_of(data, **reading)
        cases, is_guess = load_unlabelled(source, run)[0].training, source.is_table and source.options.target is None
    else:
        is_guess = reading.get("target") is None and reading.get("classes") is None
        # An array of numbers is scikit-learn's X, which holds no class.
        is_matrix = is_guess and isinstance(data, np.ndarray) and data.dtype.kind in "biuf"
        reading = reading | {"target": NO_CLASS} if is_matrix else reading
        cases = load(data, labelled=False, **reading)
        if is_guess and could_be_square(cases):
            refuse_distances(frame_of(data))
    # The command's report shows the class. Reading tells only of one that is a column of numbers.
    if is_guess and cases.schema.classes and not all_numbers(set(cases.schema.classes)):
        warn(
            f"{shown(cases.schema.class_name)} is taken as the class; to have none, give {setting('target', NO_CLASS)}"
        )
    return cases
