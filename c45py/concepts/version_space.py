"""Learning one class as a conjunctive concept, by any of the searches."""

from dataclasses import dataclass, field
from enum import IntEnum
from itertools import islice

import numpy as np

from c45py.concepts import exhaustive
from c45py.concepts.counting import Box, boxes
from c45py.concepts.dominance import has_above
from c45py.concepts.elimination import Boundaries, Collapse, find_collapse, near_misses
from c45py.concepts.events import AfterCase, Tracer
from c45py.concepts.heuristic import BeamSearch
from c45py.concepts.language import Examples, Groups, Hypotheses, Hypothesis, Language
from c45py.core.arrays import IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError, refuse_weights, setting
from c45py.core.options import Settings, option
from c45py.core.run import ProgressObserver, ignore

BOTH = "candidate-elimination"
BEAM_SEARCHES = ("hgs", "hsg")
SEARCHES = (BOTH, "sg", "gs", "egs", "esg", *BEAM_SEARCHES)
# Counting gives up at so many boxes for each hypothesis that the limit allows G.
BOXES_PER_HYPOTHESIS = 30


class ConceptSettings(Settings):
    positive: int = 0
    """The class that is the concept. It must have a case."""
    groups: Groups = field(default_factory=dict)
    search: str = option(
        BOTH,
        choices=SEARCHES,
        metavar="NAME",
        help="Or sg or gs, for one boundary; egs or esg, exhaustive; hgs or hsg, which tolerate noise.",
    )
    beam: int = option(5, range=(1, 1000), help="How many hypotheses hgs and hsg keep.")
    disjunctions: bool = option(False, help="Allow a set of values for an attribute.")
    query: bool = option(False, help="Propose the case whose label would halve the space.")
    limit: int = option(10_000, range=(1, 10**9), help="Refuse a job whose G, or open set, would hold more hypotheses.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.query and self.search != BOTH:
            raise InputError(f"{setting('query')} needs both boundaries, which only {setting('search', BOTH)} keeps")


class Verdict(IntEnum):
    POSITIVE = 0
    NEGATIVE = 1
    UNDECIDED = 2


@dataclass(frozen=True, eq=False)
class VersionSpace:
    """A boundary is empty if the search does not keep it, or the space has collapsed."""

    language: Language
    specific: Hypotheses
    general: Hypotheses
    collapse: Collapse | None = None
    boxes: list[Box] | None = None
    """The hypotheses from S to G, if there are both and counting did not give up."""
    score: int | None = None
    """From a beam search, whose answer stands as the boundary on the side that it started from."""

    @property
    def size(self) -> int | None:
        if self.collapse:
            return 0
        return None if self.boxes is None else sum(box.size for box in self.boxes)

    def verdicts(self, values: SingleArray) -> IntArray:
        """Positive if all of S covers a case, and negative if none of G does. A lone boundary stands for both."""
        if self.collapse:
            return np.full(len(values), Verdict.UNDECIDED, np.int32)
        points = self.language.points(values)
        inner, outer = (self.specific, self.general)
        inner, outer = inner if len(inner) else outer, outer if len(outer) else inner
        verdicts = np.full(len(values), Verdict.NEGATIVE, np.int32)
        possible = np.flatnonzero(self.language.covers(outer.max(0), points))
        verdicts[possible[has_above(points[:, possible].T, outer)]] = Verdict.UNDECIDED
        verdicts[self.language.covers(inner.min(0), points)] = Verdict.POSITIVE
        return verdicts


def learn_concept(
    cases: Cases, settings: ConceptSettings, trace: Tracer | None = None, progress: ProgressObserver = ignore
) -> VersionSpace:
    refuse_weights(cases.weights, "a version space")
    language = Language(cases, settings.groups, settings.disjunctions)
    examples = Examples(language, language.points(cases.values), cases.labels == settings.positive)
    nothing = language.top[None][:0]
    if settings.search in BEAM_SEARCHES:
        beam = BeamSearch(examples, settings.beam, trace, progress)
        best = beam.general_to_specific() if settings.search == "hgs" else beam.specific_to_general()
        sides = (nothing, best.hypothesis[None]) if settings.search == "hgs" else (best.hypothesis[None], nothing)
        return VersionSpace(language, *sides, score=best.score)
    specific = language.enclose(examples.positives())
    collapse = find_collapse(examples, specific)
    if collapse and not trace:
        return VersionSpace(language, nothing, nothing, collapse)
    if settings.search == "esg":
        found = exhaustive.specific_to_general(examples, specific, settings.limit, trace)
        return VersionSpace(language, found, nothing, collapse)
    if settings.search == "egs":
        negatives = examples.points[:, list(near_misses(examples, specific, progress))]
        found = exhaustive.general_to_specific(language, specific, negatives, settings.limit, trace)
        return VersionSpace(language, nothing, found, collapse)
    if trace:
        _trace_cases(examples.first(collapse.case) if collapse else examples, settings, trace)
    if collapse:
        return VersionSpace(language, nothing, nothing, collapse)
    if settings.search == "sg":
        return VersionSpace(language, specific[None], nothing)
    return _eliminate(examples, specific, settings, progress)


def _eliminate(
    examples: Examples, specific: Hypothesis, settings: ConceptSettings, progress: ProgressObserver
) -> VersionSpace:
    """The order of the cases changes nothing, so the positives go first, as one, and then the near misses."""
    language = examples.language
    boundaries = Boundaries(language, settings.limit)
    boundaries.add_positive(specific)
    negatives = []
    for case in near_misses(examples, specific, progress):
        boundaries.add_negative(examples.points[:, case])
        negatives.append(case)
    if settings.search == "gs":
        return VersionSpace(language, specific[None][:0], boundaries.general)
    heights = language.levels(specific, language.top[:, None])[:, 0].tolist()
    most = BOXES_PER_HYPOTHESIS * settings.limit
    pieces = list(islice(boxes(heights, language.levels(specific, examples.points[:, negatives])), most + 1))
    return VersionSpace(language, specific[None], boundaries.general, boxes=pieces if len(pieces) <= most else None)


def _trace_cases(examples: Examples, settings: ConceptSettings, trace: Tracer) -> None:
    """The boundaries after each case in the order of the file."""
    language = examples.language
    boundaries = Boundaries(language, settings.limit, keeps_general=settings.search != "sg")
    for case, (point, is_positive) in enumerate(zip(examples.points.T, examples.is_positive, strict=True)):
        (boundaries.add_positive if is_positive else boundaries.add_negative)(point)
        specific = [] if boundaries.specific is None else [language.describe(boundaries.specific)]
        trace(
            AfterCase(
                case,
                specific if settings.search != "gs" else None,
                language.describe_all(boundaries.general) if settings.search != "sg" else None,
            )
        )
