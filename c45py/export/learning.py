"""The result of `c45py learn`, for programs."""

import json

from c45py.core.cases import Cases
from c45py.core.predicted_dates import counted_in, iso_text
from c45py.model.base import Model
from c45py.validation.estimate import Estimate
from c45py.validation.measures import MEASURES
from c45py.validation.scores import of_classes, of_numbers


def learning_json(model: Model, training: Cases, estimate: Estimate | None, path: str) -> str:
    names, importances = (each.name for each in model.schema.attributes), model.importances
    document = {
        "learner": model.learner,
        "settings": model.settings,
        "file": path,
        "cases": len(training),
        **_target(model, training),
        "size": model.size,
        "importances": None if importances is None else dict(zip(names, importances.tolist(), strict=True)),
        "evaluation": estimate and (_evaluation if model.schema.target is None else _number_evaluation)(estimate),
    }
    return json.dumps(document, indent=2) + "\n"


def _target(model: Model, training: Cases) -> dict[str, object]:
    schema = model.schema
    if schema.target is not None:
        target, (mean, spread) = schema.target_attribute, training.target_moments()
        dated = {"mean_text": iso_text(mean, target), "unit": counted_in(target)} if target.date_format else {}
        return {"target": target.name, "mean": mean, "standard_deviation": spread, **dated}
    return {
        "class_name": schema.class_name,
        "classes": schema.classes,
        "class_counts": training.class_counts().tolist(),
        "costs": None if model.costs is None else model.costs.tolist(),
    }


def _number_evaluation(estimate: Estimate) -> dict[str, object]:
    scores = of_numbers(estimate.scores)
    own, baseline = (
        {"rmse": each.rmse, "mae": each.mae, "r_squared": scores.explained(each)}
        for each in (scores.errors, scores.baseline)
    )
    return {"method": estimate.method, "folds": estimate.folds, "cases": scores.tested, **own, "baseline": baseline}


def _evaluation(estimate: Estimate) -> dict[str, object]:
    scores = of_classes(estimate.scores)
    return {
        "method": estimate.method,
        "folds": estimate.folds,
        "cases": scores.tested,
        "errors": scores.errors,
        **{name: measure.of(scores) for name, measure in MEASURES.items()},
        "precision": [score.precision for score in scores.by_class],
        "recall": [score.recall for score in scores.by_class],
        "by_size": [{"size": size, "error": each.error, "cost": each.cost} for size, each in estimate.by_size.items()],
        "confusion": None if scores.confusion is None else scores.confusion.tolist(),
    }
