"""The error rate of predictions, each class's precision and recall, and the confusion matrix."""

from collections.abc import Sequence
from itertools import islice, product

from c45py.core.run import NoteObserver
from c45py.core.schema import Schema
from c45py.report.layout import count_matrix, table
from c45py.validation.scores import MOST_CLASSES_IN_MATRIX, Scores

MOST_CLASSES_IN_RELEASE8_MATRIX = 21
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def scores_text(scores: Scores, classes: Sequence[str]) -> str:
    rows = [
        (name, str(score.cases), str(score.predicted), _percent(score.precision), _percent(score.recall))
        for name, score in zip(classes, scores.by_class, strict=True)
    ]
    return f"Tested {scores.tested}, errors {scores.errors} ({scores.error:.1%})\n\n" + table(
        ("Class", "Cases", "Predicted", "Precision", "Recall"), rows, "<>>>>"
    )


def confusion_matrix(scores: Scores, schema: Schema, note: NoteObserver) -> str:
    """Release 8's matrix of true classes (rows) against given ones. It has none for many classes."""
    classes, most = schema.classes, MOST_CLASSES_IN_RELEASE8_MATRIX if schema.release8 else MOST_CLASSES_IN_MATRIX
    if len(classes) > most or scores.confusion is None:
        note(
            f"the report has no confusion matrix above {most} classes; "
            "`c45py predict` gives each class's precision and recall"
        )
        return ""
    names = product(["", *LETTERS], LETTERS)
    letters = [f"({first}{second})" for first, second in islice(names, len(classes))]
    rows = [f"{letter}: class {name}" for letter, name in zip(letters, classes, strict=True)]
    return count_matrix(scores.confusion, letters, "<-classified as", rows, schema.release8)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"
