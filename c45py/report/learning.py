"""The report of `c45py learn`, which fits a screen or two."""

from dataclasses import replace
from functools import partial
from shlex import quote

import numpy as np

from c45py.core.arrays import DoubleArray
from c45py.core.cases import Cases
from c45py.core.run import ignore
from c45py.core.spelling import mean_text, number_text
from c45py.core.text import shown
from c45py.model.base import Model
from c45py.report.layout import spread_text, table
from c45py.report.models import model_text, size_text
from c45py.report.scores import (
    MOST_CLASSES_NAMED,
    classes_text,
    confusion_matrix,
    costs_text,
    count_text,
    figure_text,
    summary_text,
)
from c45py.validation.estimate import Estimate
from c45py.validation.number_scores import NumberScores
from c45py.validation.scores import Scores

MOST_MODEL_LINES = 70
MOST_ATTRIBUTES_NAMED = 8
MOST_CLASSES_SCORED = 26


def learning_text(model: Model, training: Cases, estimate: Estimate | None, path: str) -> str:
    text = f"\n{_target_text(model, training)}\n"
    if training.weights is not None:
        text += f"The cases weigh {training.weights.sum(dtype=np.float64):,.6g} in all\n"
    if model.costs is not None:
        text += costs_text(model) + "\n"
    text += f"\n{_model_or_size(model, path)}\n{_importances_text(model)}"
    if estimate:
        text += _estimate_text(model, estimate) + _sizes_text(model, estimate)
    return f"{text}\nModel saved as {path}\n"


def _target_text(model: Model, training: Cases) -> str:
    schema = model.schema
    if schema.target is None:
        return f"Class column: {shown(schema.class_name)} ({_class_shares(model, training.class_shares())})"
    target, cells = schema.target_attribute, training.values[:, schema.target]
    mean, spread = training.target_moments()
    deviation = mean_text(spread, replace(target, origin=0.0), 4) if target.unit else spread_text(spread, target)
    span = f"from {number_text(cells.min(), target)} to {number_text(cells.max(), target)}"
    span += f", mean {mean_text(mean, target)}"
    return f"Target: {shown(target.name)} ({span}, standard deviation {deviation})"


def _class_shares(model: Model, shares: DoubleArray) -> str:
    if len(shares) > MOST_CLASSES_NAMED:
        return f"{len(shares):,} classes, of which the largest has {shares.max():.1%}"
    return ", ".join(f"{name} {share:.1%}" for name, share in zip(model.schema.classes, shares, strict=True))


def _importances_text(model: Model) -> str:
    shares = model.importances
    if shares is None or not shares.any():
        return ""
    ranked = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
    rows = [(model.schema.attributes[n].name, f"{shares[n]:.1%}") for n in ranked[:MOST_ATTRIBUTES_NAMED]]
    if len(others := ranked[len(rows) :]):
        rows.append((f"{len(others):,} more", f"{shares[others].sum():.1%}"))
    return "\n" + table(("Attribute", "Importance"), rows, "<>")


def _model_or_size(model: Model, path: str) -> str:
    if model.kind == "ensemble":
        return f"The model has {size_text(model)}"
    if (model.family or model.kind) not in ("tree", "rules", "regression") or model.size <= MOST_MODEL_LINES:
        text = "".join(model_text(model)).strip()
        if text.count("\n") <= MOST_MODEL_LINES:
            return text
    return f"The model has {size_text(model)}; `c45py export --model {quote(path)}` prints it"


def _estimate_text(model: Model, estimate: Estimate) -> str:
    scores, schema = estimate.scores, model.schema
    method = {
        "test": "the test cases",
        "hold-out": "a fifth of the cases, held out from a second model",
        "out-of-bag": "each case, by the trees that never saw it",
        "cross-validation": f"{estimate.folds}-fold cross-validation",
    }
    text = f"\nEvaluation on unseen cases ({method[estimate.method]}):\n\n"
    if not isinstance(scores, Scores):
        return text + _errors_text(model, scores)
    text += summary_text(scores, model)
    text += f"Always giving the commonest class would be wrong for {scores.commonest_class_error:.1%}\n"
    if len(schema.classes) > MOST_CLASSES_SCORED:
        return text + "`--format json` has the figures for each class\n"
    return f"{text}\n{classes_text(scores, schema.classes)}" + confusion_matrix(scores, schema, ignore)[1:-1]


def _errors_text(model: Model, scores: NumberScores) -> str:
    text = partial(spread_text, target=model.schema.target_attribute)
    rows = [
        (name, text(errors.rmse), text(errors.mae), figure_text(scores.explained(errors), "z.3f"))
        for name, errors in ((model.learner, scores.errors), ("always the mean", scores.baseline))
    ]
    return f"Tested {count_text(scores.tested)}\n\n" + table(("", "RMSE", "Mean absolute error", "R²"), rows, "<>>>")


def _sizes_text(model: Model, estimate: Estimate) -> str:
    by_size = dict(estimate.by_size)
    # Where the tree stops growing, every larger bound gives the same.
    while len(by_size) > 2 and len({(each.error, each.cost) for each in list(by_size.values())[-2:]}) == 1:
        by_size.popitem()
    if len(by_size) < 2:
        return ""
    rows = [["Error", *(f"{scores.error:.1%}" for scores in by_size.values())]]
    rows += [["Cost", *(f"{scores.cost:.3f}" for scores in by_size.values())]] * (model.costs is not None)
    figures = table(["Leaves", *map(str, by_size)], rows, "<" + ">" * len(by_size))
    return f"\nThis tree has {size_text(model)}. `--max-leaves` gives another size:\n\n{figures}"
