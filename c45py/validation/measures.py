"""The figures by which models are compared."""

import math
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.text import nearest, shown
from c45py.validation.scores import AnyScores, of_classes


class Measure(NamedTuple):
    title: str
    of: Callable[[AnyScores], float | None]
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
RMSE, MAE, R_SQUARED = map(attrgetter, ("rmse", "mae", "r_squared"))


def measures_for(cases: Cases) -> dict[str, Measure]:
    """The first is the usual one. Errors in a number have the places that show four digits of the target's spread."""
    if cases.schema.target is None:
        return MEASURES
    layout = f",.{max(0, 3 - math.floor(math.log10(cases.target_moments()[1] or 1)))}f"
    return {
        "rmse": Measure("RMSE", RMSE, 1, layout),
        "mae": Measure("MAE", MAE, 1, layout),
        "r_squared": Measure("R²", R_SQUARED, -1, "z.3f"),
    }


def measure_named(text: str | None, cases: Cases) -> Measure:
    """`precision` and `recall` are of the class after an `=`, or else of the rarest."""
    if cases.schema.target is not None:
        name, measures = (text or "rmse").lower().replace("-", "_").replace("r2", "r_squared"), measures_for(cases)
        if name not in measures:
            raise InputError(f"{setting('by')} {shown(str(text))} is not one of rmse, mae, r-squared")
        return measures[name]
    text = text or ("error" if cases.costs is None else "cost")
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

    def figure(scores: AnyScores) -> float | None:
        score = of_classes(scores).by_class[label]
        return (score.precision or 0.0) if name == "precision" else score.recall

    return Measure(f"{name.title()} of {classes[label]}", figure, -1)
