"""Everything that a run on one concept has to report, in the problem's own terms."""

from typing import NamedTuple

import numpy as np

from c45py.concepts.language import Description
from c45py.concepts.query import Query, best_query
from c45py.concepts.version_space import ConceptSettings, Verdict, VersionSpace
from c45py.core.arrays import LongArray
from c45py.core.cases import Cases


class Findings(NamedTuple):
    cases: Cases
    settings: ConceptSettings
    space: VersionSpace
    specific: list[Description]
    general: list[Description]
    query: Query | None
    confusion: LongArray | None
    """The test cases: a row for the positives and one for the negatives, and a column for each Verdict."""


def findings(cases: Cases, settings: ConceptSettings, space: VersionSpace, test: Cases | None) -> Findings:
    query = confusion = None
    if settings.query and space.boxes:
        positives = cases.values[cases.labels == settings.positive]
        # A free attribute may take any value, so it takes the first that a positive shows.
        typical = positives[np.isnan(positives).argmin(0), np.arange(positives.shape[1])]
        query = best_query(space.language, space.specific[0], space.boxes, typical)
    if test is not None:
        cells = (test.labels != settings.positive) * len(Verdict) + space.verdicts(test.values)
        confusion = np.bincount(cells, minlength=2 * len(Verdict)).reshape(2, -1)
    describe = space.language.describe_all
    return Findings(cases, settings, space, describe(space.specific), describe(space.general), query, confusion)
