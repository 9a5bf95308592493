"""The report of `c45py learn`, which fits a screen or two."""

from shlex import quote

from c45py.core.arrays import LongArray
from c45py.core.run import ignore
from c45py.core.text import shown
from c45py.model.base import Model
from c45py.report.models import model_text, size_text
from c45py.report.scores import confusion_matrix, scores_text
from c45py.validation.estimate import Estimate

MOST_MODEL_LINES = 50
MOST_CLASSES_NAMED = 8
MOST_CLASSES_SCORED = 26


def learning_text(model: Model, class_counts: LongArray, estimate: Estimate | None, path: str) -> str:
    text = f"\nClass column: {shown(model.schema.class_name)} ({_class_shares(model, class_counts)})\n"
    text += f"\n{_model_or_size(model, path)}\n"
    if estimate:
        text += _estimate_text(model, estimate)
    return f"{text}\nModel saved as {path}\n"


def _class_shares(model: Model, counts: LongArray) -> str:
    if len(counts) > MOST_CLASSES_NAMED:
        return f"{len(counts):,} classes, of which the largest has {counts.max() / counts.sum():.1%}"
    return ", ".join(
        f"{name} {count / counts.sum():.1%}" for name, count in zip(model.schema.classes, counts, strict=True)
    )


def _model_or_size(model: Model, path: str) -> str:
    if model.kind not in ("tree", "rules") or model.size <= MOST_MODEL_LINES:
        text = "".join(model_text(model)).strip()
        if text.count("\n") <= MOST_MODEL_LINES:
            return text
    return f"The model has {size_text(model)}; `c45py export --model {quote(path)}` prints it"


def _estimate_text(model: Model, estimate: Estimate) -> str:
    scores, schema = estimate.scores, model.schema
    method = {
        "test": "the test cases",
        "hold-out": "a fifth of the cases, held out from a second model",
        "cross-validation": f"{estimate.folds}-fold cross-validation",
    }
    summary, _, by_class = scores_text(scores, schema.classes).partition("\n")
    text = f"\nEvaluation on unseen cases ({method[estimate.method]}):\n\n{summary}\n"
    text += f"Always giving the commonest class would be wrong for {scores.commonest_class_error:.1%}\n"
    if len(schema.classes) > MOST_CLASSES_SCORED:
        return text + "`--format json` has the figures for each class\n"
    return text + by_class + confusion_matrix(scores, schema, ignore)[1:-1]
