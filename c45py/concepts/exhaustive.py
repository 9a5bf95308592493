"""EGS and ESG (Langley 1996): exhaustive searches, a level at a time, over all the cases at once.

Each changes a hypothesis from left to right, so that none is made twice. Most then can never lead to a new
solution. They are made only for a trace, which shows the levels whole.
"""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from c45py.concepts.dominance import has_above, has_below, maximal
from c45py.concepts.events import AfterLevel, Scored, Tracer, check_size
from c45py.concepts.language import Examples, Hypotheses, Hypothesis, Language, Points
from c45py.core.arrays import FlagArray


def general_to_specific(
    language: Language, specific: Hypothesis, near_misses: Points, limit: int, trace: Tracer | None
) -> Hypotheses:
    """G. A hypothesis covers every positive just if it lies above `specific`."""
    negatives = near_misses.T
    conditions = [
        (part, condition)
        for part in language.constrained(specific)
        for condition in part.scale.conditions_for(near_misses[part.places])
        if (condition >= specific[part.places]).all()
    ]

    def extensions(open_set: Hypotheses, solutions: Hypotheses) -> Iterator[Hypotheses]:
        for part, condition in conditions:
            place = part.places.start + int(np.argmax(condition < part.scale.top))
            parents = open_set[(open_set[:, place:] == language.top[place:]).all(1)]
            if not trace:
                parents = parents[has_below(parents, negatives[(negatives[:, part.places] > condition).any(1)])]
            extended = language.specialise(parents, part, condition)
            if not trace:
                at_best = np.where(np.arange(len(specific)) > place, specific, extended)
                extended = extended[covers_no_negative(at_best)]
            yield extended[~has_above(extended, solutions)]

    def covers_no_negative(hypotheses: Hypotheses) -> FlagArray:
        return ~has_below(hypotheses, negatives)

    return _by_levels(language, language.top[None], covers_no_negative, extensions, limit, trace)


def specific_to_general(examples: Examples, specific: Hypothesis, limit: int, trace: Tracer | None) -> Hypotheses:
    """S. Each step loosens one attribute of the first positive to admit all the positives' values for it."""
    language = examples.language
    start = examples.first_positive()[None]
    parts = [part for part in language.parts if (start[0] != specific)[part.places].any()]
    # No step leads above `specific`, so no other negative can come to be covered.
    negatives = examples.points[:, language.covers(specific, examples.points) & ~examples.is_positive].T

    def extensions(open_set: Hypotheses, solutions: Hypotheses) -> Iterator[Hypotheses]:
        for _, _, places in parts:
            loosened = open_set[(open_set == start)[:, places.start :].all(1)]
            loosened[:, places] = specific[places]
            if not trace:
                loosened = loosened[(loosened == specific)[:, : places.start].all(1)]
            yield loosened[~has_below(loosened, negatives) & ~has_below(loosened, solutions)]

    def covers_every_positive(hypotheses: Hypotheses) -> FlagArray:
        return np.asarray((hypotheses >= specific).all(1))

    return _by_levels(language, start[~has_below(start, negatives)], covers_every_positive, extensions, limit, trace)


def _by_levels(
    language: Language,
    candidates: Hypotheses,
    solves: Callable[[Hypotheses], FlagArray],
    extensions: Callable[[Hypotheses, Hypotheses], Iterator[Hypotheses]],
    limit: int,
    trace: Tracer | None,
) -> Hypotheses:
    solutions = candidates[:0]
    for level in count():
        solved = solves(candidates)
        open_set, solutions = candidates[~solved], maximal(np.concatenate([solutions, candidates[solved]]))
        if trace:
            shown = ([Scored(found, None) for found in language.describe_all(side)] for side in (open_set, solutions))
            trace(AfterLevel(level, *shown))
        if not len(open_set):
            break
        batches, size = [open_set[:0]], len(solutions)
        for batch in extensions(open_set, solutions):
            batches.append(batch)
            size += len(batch)
            check_size(size, limit, f"level {level + 1} of the search")
        candidates = np.concatenate(batches)
    return solutions
