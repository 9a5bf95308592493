"""Ordering the classes' chosen rules, and picking the default class (Quinlan 1993, 5.3)."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import WordArray
from c45py.core.bitsets import sizes_of
from c45py.rules.candidates import CandidateRule
from c45py.rules.events import ClassesOrdered


class ClassOrder(NamedTuple):
    rules: list[CandidateRule]
    default: int
    account: ClassesOrdered


def order_classes(chosen: list[list[CandidateRule]], classes: WordArray) -> ClassOrder:
    """`chosen` has each class's rules, and `classes` its cases."""
    covered = np.zeros_like(classes)
    for label, rules in enumerate(chosen):
        for rule in rules:
            covered[label, rule.cover.places] |= rule.cover.words
    misled = covered & ~classes
    false_positives = sizes_of(misled)
    taken = np.zeros_like(classes[0])
    waiting = np.arange(len(chosen))
    order = []
    while len(waiting):
        label = int(waiting[false_positives[waiting].argmin()])
        waiting = waiting[waiting != label]
        order.append((label, int(false_positives[label])))
        fresh = covered[label] & ~taken
        places = np.flatnonzero(fresh)
        false_positives -= sizes_of(misled[:, places] & fresh[places])
        taken |= fresh

    counts, uncovered = sizes_of(classes).tolist(), sizes_of(classes & ~taken).tolist()
    default = max(range(len(chosen)), key=lambda label: (uncovered[label], counts[label]))
    placed = [rule for label, _ in order for rule in sorted(chosen[label], key=lambda rule: rule.error)]
    return ClassOrder(placed, default, ClassesOrdered(order, counts, uncovered))
