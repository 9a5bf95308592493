"""The error rate of predictions, and each class's precision and recall."""

from collections.abc import Sequence

from c45py.report.layout import table
from c45py.validation.scores import Scores


def scores_text(scores: Scores, classes: Sequence[str]) -> str:
    rows = [
        (name, str(score.cases), str(score.predicted), _percent(score.precision), _percent(score.recall))
        for name, score in zip(classes, scores.by_class, strict=True)
    ]
    return f"Tested {scores.tested}, errors {scores.errors} ({scores.errors / scores.tested:.1%})\n\n" + table(
        ("Class", "Cases", "Predicted", "Precision", "Recall"), rows, "<>>>>"
    )


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"
