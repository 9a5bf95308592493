"""Signs that trees were not grown from the cases at hand.

A windowed tree is grown from only some of the cases, so it may hold fewer than the data but never more.
"""

import numpy as np

from c45py.core.arrays import IntArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.rules.forest import Forest

# Weights are sums of fractions in float32, so they can be a little more than the cases that they stand for.
DRIFT = 1.01
SLACK = 0.5


class MismatchError(InputError):
    """The message says what gives the tree away."""


def check_counts(cases: Cases, forest: Forest, reached: IntArray, guesses: int) -> None:
    """`reached` is each case's leaf in the first tree. The cases that guessed a branch may be at any leaf."""
    nodes, counts = forest.nodes, cases.class_counts()
    for label, weight in enumerate(nodes.class_weights(forest.roots).max(axis=0).tolist()):
        if weight > counts[label] * (DRIFT if weight >= 2**24 else 1) + SLACK:
            name = cases.schema.classes[label]
            raise MismatchError(f"it has {weight:.0f} cases of class {name}, and the data have {counts[label]}")
    leaves = forest.leaves(0)
    right = np.bincount(reached[nodes.label[reached] == cases.labels], minlength=nodes.size)
    if np.any(nodes.weights_of(nodes.label)[leaves] > (right[leaves] + guesses) * DRIFT + SLACK):
        raise MismatchError("it has a leaf with more cases than the data can give it")
