"""The figures by which models are compared."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.text import nearest, shown
from c45py.validation.scores import Scores


class Measure(NamedTuple):
    title: str
    of: Callable[[Scores], float | None]
    sign: int
    """1 if less is better, and -1 if more is."""
    layout: str = ".1%"


MEASURES = {
    "error": Measure("Error", attrgetter("error"), 1),
    "cost": Measure("Cost", attrgetter("cost"), 1, ".3f"),
    "balanced_accuracy": Measure("Balanced accuracy", attrgetter("balanced_accuracy"), -1),
    "auc": Measure("AUC", attrgetter("auc"), -1, ".3f"),
    "brier": Measure("Brier", attrgetter("brier"), 1, ".3f"),
}
CLASS_MEASURES = ("precision", "recall")


def measure_named(text: str, cases: Cases) -> Measure:
    """`precision` and `recall` are of the class after an `=`, or else of the rarest."""
    name, _, given = text.partition("=")
    name, classes, weights = name.lower().replace("-", "_"), cases.schema.classes, cases.class_weights()
    if name in MEASURES and not given:
        return MEASURES[name]
    if name not in CLASS_MEASURES:
        names = ", ".join(each.replace("_", "-") for each in (*MEASURES, *CLASS_MEASURES))
        raise InputError(f"{setting('by')} {shown(text)} is not one of {names}")
    if given and given not in classes:
        raise InputError(f"{setting('by')} {shown(given)} is not a class{nearest(given, classes)}")
    label = classes.index(given) if given else min(weights.nonzero()[0].tolist(), key=weights.__getitem__)

    def figure(scores: Scores) -> float | None:
        score = scores.by_class[label]
        return (score.precision or 0.0) if name == "precision" else score.recall

    return Measure(f"{name.title()} of {classes[label]}", figure, -1)
