"""An ordered list of rules with a default class. Every rule learner returns one."""

from typing import NamedTuple

from c45py.core.machine import f32
from c45py.model.conditions import Condition

MOST_ERROR = 0.7
"""A rule with a greater error never fires."""


class Rule(NamedTuple):
    number: int
    """How reports name it. A saved ruleset keeps no numbers, so its rules count from 1 in firing order."""
    conditions: tuple[Condition, ...]
    label: int
    error: float

    @property
    def confidence(self) -> float:
        return f32(1 - self.error)


class Ruleset(NamedTuple):
    rules: tuple[Rule, ...]
    default: int
