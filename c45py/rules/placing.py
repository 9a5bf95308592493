"""Ordering the classes' chosen rules, and picking the default class (Quinlan 1993, 5.3)."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import LongArray, WordArray
from c45py.rules.candidates import Candidate
from c45py.rules.events import ClassesPlaced


class Placing(NamedTuple):
    rules: list[Candidate]
    default: int
    account: ClassesPlaced


def place(chosen: list[list[Candidate]], classes: WordArray) -> Placing:
    """`chosen` has each class's rules, and `classes` its cases."""
    covered = np.zeros_like(classes)
    for label, rules in enumerate(chosen):
        for rule in rules:
            covered[label, rule.cover.places] |= rule.cover.words
    misled = covered & ~classes
    false_positives = _sizes(misled)
    taken = np.zeros_like(classes[0])
    waiting = np.arange(len(chosen))
    order = []
    while len(waiting):
        label = int(waiting[false_positives[waiting].argmin()])
        waiting = waiting[waiting != label]
        order.append((label, int(false_positives[label])))
        fresh = covered[label] & ~taken
        places = np.flatnonzero(fresh)
        false_positives -= _sizes(misled[:, places] & fresh[places])
        taken |= fresh

    counts, uncovered = _sizes(classes).tolist(), _sizes(classes & ~taken).tolist()
    default = max(range(len(chosen)), key=lambda label: (uncovered[label], counts[label]))
    placed = [rule for label, _ in order for rule in sorted(chosen[label], key=lambda rule: rule.error)]
    return Placing(placed, default, ClassesPlaced(order, counts, uncovered))


def _sizes(sets: WordArray) -> LongArray:
    sizes: LongArray = np.bitwise_count(sets).sum(axis=1, dtype=np.int64)
    return sizes
