"""The result of `c45py learn`, for programs."""

import json

from c45py.core.arrays import LongArray
from c45py.model.base import Model
from c45py.validation.estimate import Estimate


def learning_json(model: Model, class_counts: LongArray, estimate: Estimate | None, path: str) -> str:
    document = {
        "learner": model.learner,
        "settings": model.settings,
        "file": path,
        "cases": int(class_counts.sum()),
        "class_name": model.schema.class_name,
        "classes": model.schema.classes,
        "class_counts": class_counts.tolist(),
        "size": model.size,
        "evaluation": estimate and _evaluation(estimate),
    }
    return json.dumps(document, indent=2) + "\n"


def _evaluation(estimate: Estimate) -> dict[str, object]:
    scores = estimate.scores
    return {
        "method": estimate.method,
        "folds": estimate.folds,
        "cases": scores.tested,
        "errors": scores.errors,
        "error": scores.error,
        "precision": [score.precision for score in scores.by_class],
        "recall": [score.recall for score in scores.by_class],
        "confusion": None if scores.confusion is None else scores.confusion.tolist(),
    }
