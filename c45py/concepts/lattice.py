"""Listing a small version space, to draw it."""

from typing import NamedTuple

import numpy as np

from c45py.concepts.language import Description
from c45py.concepts.version_space import VersionSpace


class Lattice(NamedTuple):
    hypotheses: list[Description]
    """S comes first."""
    steps: list[tuple[int, int]]
    """Pairs of positions in `hypotheses`, the second one step more general than the first."""


def lattice(space: VersionSpace) -> Lattice:
    """Every hypothesis from S to G."""
    found = list(space.specific)
    numbers = {found[0].tobytes(): 0}
    descriptions, steps = [], []
    for number, hypothesis in enumerate(found):  # which grows meanwhile
        wider = [h for h in space.language.wider(hypothesis) if (space.general >= h).all(1).any()]
        for above in wider:
            if numbers.setdefault(above.tobytes(), len(found)) == len(found):
                found.append(above)
            steps.append((number, numbers[above.tobytes()]))
        # A member of G is shown as the report shows it, with its intervals' open ends.
        in_general = space.general[np.argmax((space.general >= hypothesis).all(1))]
        descriptions.append(space.language.describe(hypothesis if wider or not number else in_general))
    return Lattice(descriptions, steps)
