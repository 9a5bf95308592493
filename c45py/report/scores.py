"""The error rate and other scores of predictions, each class's precision and recall, and the confusion matrix."""

from collections.abc import Callable, Sequence
from itertools import islice, product
from typing import TYPE_CHECKING

import numpy as np

from c45py.core.run import NoteObserver
from c45py.core.schema import Attribute, Schema
from c45py.core.text import shown
from c45py.model.base import Model
from c45py.report.layout import count_matrix, spread_text, table
from c45py.validation.scores import MOST_CLASSES_IN_MATRIX, AnyScores, Scores

if TYPE_CHECKING:
    from c45py.validation.number_scores import NumberScores

MOST_CLASSES_IN_RELEASE8_MATRIX = 21
MOST_CLASSES_NAMED = 8
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def costs_text(model: Model, quoted: Callable[[str], str] = shown) -> str:
    if model.costs is None:
        return ""
    spans = []
    for label, name in enumerate(model.classes[:MOST_CLASSES_NAMED]):
        costs = np.delete(model.costs[:, label], label).tolist() or [0]
        spans.append(" to ".join(dict.fromkeys(f"{end(costs):.4g}" for end in (min, max))) + f" for {quoted(name)}")
    return f"Missing a case costs {', '.join(spans)}{', ...' * (len(model.classes) > len(spans))}"


def scores_text(scores: AnyScores, model: Model) -> str:
    if not isinstance(scores, Scores):
        return f"Tested {count_text(scores.tested)}, {errors_text(scores, model.schema.target_attribute)}\n"
    return f"{summary_text(scores, model)}\n{classes_text(scores, model.classes)}"


def errors_text(scores: "NumberScores", target: Attribute) -> str:
    errors = f"RMSE {spread_text(scores.rmse, target)}, mean absolute error {spread_text(scores.mae, target)}"
    return f"{errors}, R² {figure_text(scores.r_squared, 'z.3f')}"


def summary_text(scores: Scores, model: Model) -> str:
    text = f"Tested {count_text(scores.tested)}, errors {count_text(scores.errors)} ({scores.error:.1%})\n"
    if model.costs is not None:
        blind = model.costs @ scores.counts[0] / scores.tested
        cheapest = shown(model.classes[blind.argmin()])
        text += f"Cost {scores.cost:.3f} a case; always giving {cheapest} would cost {blind.min():.3f}\n"
    auc = figure_text(scores.auc, ".3f")
    return text + f"Balanced accuracy {scores.balanced_accuracy:.1%}, AUC {auc}, Brier score {scores.brier:.3f}\n"


def classes_text(scores: Scores, classes: Sequence[str]) -> str:
    rows = [
        (name, count_text(score.cases), count_text(score.predicted), *map(figure_text, (score.precision, score.recall)))
        for name, score in zip(classes, scores.by_class, strict=True)
    ]
    return table(("Class", "Cases", "Predicted", "Precision", "Recall"), rows, "<>>>>")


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
    return count_matrix(scores.confusion.round().astype(int), letters, "<-classified as", rows, schema.release8)


def count_text(count: float) -> str:
    """Weights can make it fractional."""
    return str(count) if isinstance(count, int) else f"{count:.{1 if count >= 10 else 3}f}"


def figure_text(figure: float | None, layout: str = ".1%") -> str:
    return "-" if figure is None else format(figure, layout)
