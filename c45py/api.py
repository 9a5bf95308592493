"""c45py from Python: load cases, fit a model, and use it. The learners and models are those of the command line."""

import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import Any, TypeAlias, cast

import numpy as np

from c45py.core.arrays import AnyArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError, with_keywords
from c45py.core.options import JOBS, PruningSettings
from c45py.core.predicted_dates import predicted_dates
from c45py.core.read_options import ReadOptions
from c45py.core.run import Run
from c45py.core.schema import Schema
from c45py.core.workers import available_cores
from c45py.export.explanations import Explainer, explainer
from c45py.export.formats import FORMATS, IMAGE_FORMATS, OPTIONS, OptionValue, export_bytes, export_text
from c45py.files.costs import CostOptions, with_costs
from c45py.files.frames.cases import new_cases, training_cases
from c45py.files.problem import load_problem, stream_cases
from c45py.files.saved import models as saved
from c45py.files.source import MODEL_SUFFIXES, Source
from c45py.files.weights import with_weights
from c45py.learners import registry
from c45py.learners.base import Learner
from c45py.model.base import Model
from c45py.model.predictions import Predictions
from c45py.report.scores import scores_text
from c45py.tree.counts import dealable
from c45py.validation import cross_validation
from c45py.validation.folds import DEFAULT_FOLDS, FOLDS
from c45py.validation.folds import folds as deal_folds
from c45py.validation.measures import measures_for
from c45py.validation.scores import evaluate

Path: TypeAlias = str | os.PathLike[str]
ColumnNames: TypeAlias = str | int | Iterable[str | int] | None
Unknowns: TypeAlias = str | float | Iterable[str | float]

FOR_FILES_ONLY = "encoding=, separator=, decimal= and no_header= are for files; in memory, convert the columns first"


class FittedModel:
    """A model of any learner, with the names of its attributes and classes. It is `c45py.Model`.

    Where a method takes `data`, that may be `Cases`, the path of a data file or table, a DataFrame, an array,
    a list of rows or of dictionaries, a dictionary of columns, or one case as a dictionary or Series.
    """

    def __init__(self, model: Model, jobs: int | None = None) -> None:
        self.model, self.jobs = model, jobs

    def __reduce__(self) -> tuple[type["FittedModel"], tuple[Model, int | None]]:
        return FittedModel, (self.model, self.jobs)

    def __str__(self) -> str:
        return "".join(export_text(self.model, "text"))

    def __repr__(self) -> str:
        kind = {"tree": "tree", "rules": "ruleset", "model-tree": "model tree"}.get(
            self.model.kind, f"{self.model.kind} model"
        )
        return f"<c45py.Model: a {kind} of size {self.model.size}>"

    def _repr_svg_(self) -> str | None:
        """A notebook shows the picture, or the text above if there can be none."""
        try:
            return str(self.export("svg"))
        except InputError:
            return None

    @property
    def schema(self) -> Schema:
        return self.model.schema

    @property
    def classes(self) -> tuple[object, ...]:
        """As they were given. Those from a file are text. Clusters are numbers from 1."""
        if self.model.outcome == "cluster":
            return tuple(map(int, self.model.classes))
        return self.schema.class_values or self.model.classes

    @property
    def importances(self) -> dict[str, float]:
        """Each attribute's share in what a tree or rules do."""
        if (shares := self.model.importances) is None:
            raise InputError(f"a {self.model.kind} model cannot tell which attributes matter")
        return {attribute.name: share for attribute, share in zip(self.schema.attributes, shares.tolist(), strict=True)}

    def predict(self, data: Any) -> AnyArray:
        """Each case's class, or its number, date or time."""
        if self.schema.target is not None:
            numbers, target = cast(AnyArray, self.predictions(data).numbers), self.schema.target_attribute
            return predicted_dates(numbers, target) if target.date_format else numbers
        is_plain = set(map(type, self.classes)) in ({bool}, {int}, {float})
        classes = np.array(self.classes) if is_plain else np.fromiter(self.classes, object)
        return classes[self.model.classify(self._cases(data), run_on(self.jobs))]

    def predictions(self, data: Any) -> Predictions:
        """Each case's position in `classes` and its confidence, with the probabilities or the rule that fired."""
        return self.model.predict(self._cases(data), run_on(self.jobs))

    def explain(self, data: Any) -> list[str]:
        """The conditions that decided each case's class, or that lead to its equation."""
        cases = self._cases(data)
        texts, chosen = self._explainer(cases.values, self.predictions(cases))
        return [texts[place] for place in chosen.tolist()]

    def report(self, data: Any) -> str:
        """The error rate or the RMSE, and other scores, on cases that have their targets."""
        if self.model.outcome == "cluster":
            raise InputError("a cluster is neither right nor wrong, so there is no error rate to report")
        scores = evaluate(self.model, self._cases(data), run_on(self.jobs))
        if not scores.tested and self.schema.target is not None:
            raise InputError(f"no case has a value for `{self.schema.target_attribute.name}`")
        if not scores.tested:
            raise InputError(f"no case has one of the model's classes, in a column `{self.schema.class_name}`")
        return scores_text(scores, self.model)

    def export(self, to: str, **options: OptionValue) -> str | bytes:
        """What `c45py export` writes: bytes for `png` and `pdf`, or else text. Options: `depth`, `table`, `keep`."""
        if to not in FORMATS:
            raise InputError(f"{to!r} is not a format; choose from {', '.join(FORMATS)}")
        for name in options:
            if to not in OPTIONS.get(name, ()):
                raise TypeError(f"{to} takes no option {name!r}")
        if isinstance(keep := options.get("keep"), str):
            options["keep"] = [keep]
        if to not in IMAGE_FORMATS:
            return "".join(export_text(self.model, to, **options))
        image = b"".join(export_bytes(self.model, to, **options))
        return image.decode() if to == "svg" else image

    def save(self, path: Path) -> None:
        """Write a model file. For a tree or rules, a path that does not end in `.model` is a stem, as `-f` takes."""
        path = os.fspath(path)
        if self.model.kind in MODEL_SUFFIXES and not path.endswith(saved.MODEL_SUFFIX):
            saved.save_with_names(path, self.model, warn)
        else:
            saved.save_model(path, self.model)

    @cached_property
    def _explainer(self) -> Explainer:
        return explainer(self.model, run_on(self.jobs).jobs)

    def _cases(self, data: Any) -> Cases:
        return cases_for(data, self.schema, self.model.tested, self.jobs)


def load(
    data: Any,
    classes: Any = None,
    *,
    target: str | int | None = None,
    nominal: ColumnNames = (),
    ignore: ColumnNames = (),
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    no_header: bool = False,
    continuous: ColumnNames = (),
    unknown: Unknowns = (),
    date_format: str | Iterable[str] = (),
    weight: str | int | None = None,
    labelled: bool = True,
    numbers: bool = False,
) -> Cases:
    """Training cases from a stem or the path of a table, or from a DataFrame, an array or a list of rows.

    In memory, the class is the column `target` or else the last, unless `classes` gives one for each row.
    Unless `labelled`, every row is kept, and the last column is the class only if it looks like one.
    With `numbers`, the target is a number to predict, and no class.
    """
    nominal, ignore = _columns(nominal), _columns(ignore)
    if not isinstance(data, str | os.PathLike):
        if encoding or separator or decimal or no_header:
            raise InputError(FOR_FILES_ONLY)
        return training_cases(
            data,
            classes,
            target,
            nominal,
            ignore,
            warn,
            labelled,
            _columns(continuous),
            _texts(unknown),
            _texts(date_format),
            weight,
            numbers,
        )
    source = source_of(
        data,
        classes,
        target,
        nominal,
        ignore,
        continuous,
        unknown,
        date_format,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        no_header=bool(no_header),
        weight=None if weight is None else str(weight),
    )
    return load_problem(
        source._replace(weighted=labelled), run_on(), labelled=labelled, numbers=numbers, every_row=not labelled
    ).training


def fit(
    data: Any,
    learner: str = registry.DEFAULT_LEARNER,
    *,
    sample_weight: Any = None,
    miss: Mapping[Any, float] | None = None,
    costs: Path | Mapping[tuple[Any, Any], float] | None = None,
    balance: bool = False,
    jobs: int | None = None,
    executor: Any = None,
    **options: Any,
) -> FittedModel:
    """Learn from `Cases`, or from what `load` takes, with its keywords. The others are the learner's options.

    `sample_weight` has a weight for each case. `miss` maps classes to the cost of missing them, `costs` is a file or
    maps pairs of a predicted class and a true one to a cost, and `balance` makes each class matter as much.
    `executor` is a Dask client, or a scheduler's address, whose workers grow a forest's trees.
    """
    chosen, cases = _learner_and_cases(data, learner, sample_weight, miss, costs, balance, **options)
    with _running(jobs, executor) as run:
        return FittedModel(registry.fit(chosen, cases, run), jobs)


def cross_validate(
    data: Any,
    learner: str = registry.DEFAULT_LEARNER,
    *,
    folds: int = DEFAULT_FOLDS,
    jobs: int | None = None,
    executor: Any = None,
    **options: Any,
) -> dict[str, AnyArray]:
    """Each score on each of the folds that `c45py compare` deals. The other keywords are those of `fit`."""
    count = FOLDS.checked(folds)
    chosen, cases = _learner_and_cases(data, learner, **options)
    cases = dealable(cases)
    with _running(jobs, executor) as run:
        (result,) = cross_validation.cross_validate([chosen], cases, deal_folds(cases.labels, count), run)
    return {name: result.figures(measure) for name, measure in measures_for(cases).items()}


def _learner_and_cases(
    data: Any,
    learner: str,
    sample_weight: Any = None,
    miss: Any = None,
    costs: Any = None,
    balance: bool = False,
    **options: Any,
) -> tuple[Learner[Model], Cases]:
    reading = reading_options(data, options)
    kind = registry.learner_named(learner)
    kind.check_names(options)
    chosen = kind(**options)
    cases, stated = (
        data if isinstance(data, Cases) else load(data, numbers=kind.predicts_numbers, **reading),
        CostOptions(costs, miss, balance),
    )
    if isinstance(data, str | os.PathLike):
        stated = stated.beside(Source(os.fspath(data)), cases, warn)
    if sample_weight is not None:
        cases = with_weights(cases, sample_weight, "sample_weight")
    return chosen, with_costs(cases, stated, reading.get("encoding"))


def _running(jobs: int | None, executor: Any) -> AbstractContextManager[Run]:
    if executor is None:
        return nullcontext(run_on(jobs))
    from c45py.core.dask import on_dask

    return on_dask(run_on(jobs), executor)


def fit_rules(data: Any, **options: Any) -> FittedModel:
    """The rules that `c45py rules` saves after `c45py tree`, to which `confidence` does not apply."""
    options.setdefault("tree_confidence", PruningSettings.confidence)
    return fit(data, "rules", **options)


def load_model(path: Path, *, rules: bool = False) -> FittedModel:
    """From a model file, or from a stem: its tree if it has one, or with `rules` its rules."""
    path = os.fspath(path)
    is_stem = rules and not (path.endswith((saved.MODEL_SUFFIX, ".rules")) and os.path.isfile(path))
    return FittedModel(saved.load_beside(Source(path), "rules") if is_stem else saved.load_model(path))


def source_of(
    path: Path,
    classes: Any = None,
    target: str | int | None = None,
    nominal: ColumnNames = (),
    ignore: ColumnNames = (),
    continuous: ColumnNames = (),
    unknown: Unknowns = (),
    date_format: str | Iterable[str] = (),
    **text: Any,
) -> Source:
    """A file, and the keywords of `load` for it."""
    if classes is not None:
        raise InputError("a file holds its own classes; name their column with target=")
    options = ReadOptions(
        None if target is None else str(target),
        _texts(nominal),
        _texts(ignore),
        continuous=_texts(continuous),
        unknown=_texts(unknown),
        date_format=_texts(date_format),
        **text,
    )
    return Source(os.fspath(path), options.checked())


def reading_options(data: Any, options: dict[str, Any]) -> dict[str, Any]:
    """Take the keywords of `load` out of the options."""
    reading = {name: options.pop(name) for name in ("classes", *ReadOptions._fields) if name in options}
    if isinstance(data, Cases) and reading:
        raise TypeError(f"{next(iter(reading))}= says how to read data, and these cases are read already")
    return reading


def cases_for(data: Any, schema: Schema, needed: set[int], jobs: int | None = None) -> Cases:
    """New cases for a model."""
    if isinstance(data, Cases) and data.schema == schema:
        return data
    if not isinstance(data, str | os.PathLike):
        return new_cases(data, schema, needed, warn)
    parts = [Cases(schema, np.empty((0, len(schema.attributes)), np.float32), np.empty(0, np.int32))]
    parts += stream_cases(os.fspath(data), schema, run=run_on(jobs), needed=needed)
    return Cases.joined(schema, parts)


def _columns(given: Unknowns | None) -> tuple[Any, ...]:
    if given is None:
        return ()
    return (given,) if isinstance(given, str) or not isinstance(given, Iterable) else tuple(given)


def _texts(given: Unknowns | None) -> tuple[str, ...]:
    return tuple(map(str, _columns(given)))


def run_on(jobs: int | None = None) -> Run:
    return Run(JOBS.checked(jobs) or available_cores(), note=warn)


def warn(note: str) -> None:
    """From the caller's own line, so that Python shows it once for each such line."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("c45py."):
        level, frame = level + 1, frame.f_back
    warnings.warn(with_keywords(note), stacklevel=level)
