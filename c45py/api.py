"""c45py from Python: load cases, fit a model, and use it. The models are those of the command line."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

from c45py.core.arrays import AnyArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.schema import Schema
from c45py.core.workers import MOST_JOBS, available_cores
from c45py.export.explanations import Explainer, explainer
from c45py.export.formats import FORMATS, IMAGE_FORMATS, OPTIONS, Option, export_bytes, export_text
from c45py.files.frames import Frame, new_cases, training_cases
from c45py.files.problem import load_problem, stream_cases
from c45py.files.saved import models as saved_models
from c45py.files.source import Source
from c45py.model.predictions import Predictions, Predictor, predictor
from c45py.model.ruleset import Ruleset
from c45py.model.tree import Tree
from c45py.report.scores import scores_text
from c45py.rules.evaluation import evaluate
from c45py.rules.learn import learn_rules
from c45py.rules.settings import RuleSettings
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings
from c45py.validation.scores import Scores

Path: TypeAlias = str | os.PathLike[str]
Columns: TypeAlias = str | Iterable[str | int]

# The command line's ranges. Whole-number limits mark the options that take whole numbers.
RANGES: dict[str, tuple[float, float]] = {
    "min_cases": (1, 1_000_000),
    "trials": (1, 10_000),
    "window": (1, 1_000_000),
    "increment": (1, 1_000_000),
    "jobs": (1, MOST_JOBS),
    "confidence": (0.001, 100.0),
    "redundancy": (1e-6, 10_000.0),
    "fisher": (0.0, 100.0),
}
UNSET_BY_DEFAULT = ("trials", "window", "increment", "jobs", "fisher")


class Model:
    """A tree or a ruleset, with the names of its attributes and classes.

    Where a method takes `data`, that may be `Cases`, the path of a data file or table, a DataFrame, an array,
    a list of rows or of dictionaries, a dictionary of columns, or one case as a dictionary or Series.
    """

    def __init__(self, structure: Tree | Ruleset, schema: Schema, unpruned: Iterable[Tree] = ()) -> None:
        if isinstance(structure, Tree):  # joblib may unpickle read-only arrays, which kernels refuse
            structure = Tree._make(np.require(array, requirements="W") for array in structure)
        self.structure, self.schema, self.unpruned = structure, schema, list(unpruned)

    def __reduce__(self) -> tuple[type["Model"], tuple[Tree | Ruleset, Schema, list[Tree]]]:
        return Model, (self.structure, self.schema, self.unpruned)

    def __str__(self) -> str:
        return "".join(export_text(self.structure, self.schema, "text"))

    def __repr__(self) -> str:
        if isinstance(self.structure, Tree):
            return f"<c45py.Model: a tree of size {self.structure.size}>"
        return f"<c45py.Model: a ruleset of size {len(self.structure.rules)}>"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.schema.classes

    def predict(self, data: Any) -> AnyArray:
        """The name of each case's class."""
        return np.array(self.classes, object)[self.predictions(data).labels]

    def predictions(self, data: Any) -> Predictions:
        """Each case's position in `classes` and its confidence, with a tree's probabilities or the rule that fired."""
        return self._predictor(self._cases(data))

    def explain(self, data: Any) -> list[str]:
        """The conditions that decided each case's class."""
        cases = self._cases(data)
        texts, chosen = self._explainer(cases.values, self._predictor(cases))
        return [texts[place] for place in chosen.tolist()]

    def report(self, data: Any) -> str:
        """The error rate on cases that have their classes, and each class's precision and recall."""
        cases = self._cases(data)
        scores = Scores(len(self.classes))
        scores.add(cases.labels, self._predictor(cases).labels)
        if not scores.tested:
            raise InputError(f"no case has one of the model's classes, in a column `{self.schema.class_name}`")
        return scores_text(scores, self.classes)

    def export(self, to: str, **options: Option) -> str | bytes:
        """What `c45py export` writes: bytes for `png`, and otherwise text. Options: `depth`, `table`, `keep`."""
        if to not in FORMATS:
            raise InputError(f"{to!r} is not a format; choose from {', '.join(FORMATS)}")
        for name in options:
            if to not in OPTIONS.get(name, ()):
                raise TypeError(f"{to} takes no option {name!r}")
        if isinstance(keep := options.get("keep"), str):
            options["keep"] = [keep]
        if to not in IMAGE_FORMATS:
            return "".join(export_text(self.structure, self.schema, to, **options))
        image = b"".join(export_bytes(self.structure, self.schema, to, **options))
        return image.decode() if to == "svg" else image

    def save(self, stem: Path) -> None:
        """Write `STEM.tree` and `STEM.unpruned`, or `STEM.rules`, and `STEM.names` unless it is there already."""
        saved_models.save_model(os.fspath(stem), self.structure, self.unpruned, self.schema)

    @cached_property
    def _predictor(self) -> Predictor:
        return predictor(self.structure, available_cores())

    @cached_property
    def _explainer(self) -> Explainer:
        return explainer(self.structure, self.schema)

    def _cases(self, data: Any) -> Cases:
        if isinstance(data, Cases):
            return data if data.schema == self.schema else new_cases(Frame.of_cases(data), self.schema)
        if isinstance(data, str | os.PathLike):
            return _joined(stream_cases(os.fspath(data), self.schema, jobs=available_cores(), note=_warn), self.schema)
        if hasattr(data, "iloc") and data.ndim == 1:
            data = data.to_dict()
        if isinstance(data, Mapping) and not any(map(np.ndim, data.values())):
            data = [data]
        if isinstance(data, list | tuple) and all(isinstance(row, Mapping) for row in data):
            names = [*(attribute.name for attribute in self.schema.attributes), self.schema.class_name]
            return new_cases(Frame.of_mappings(data, names), self.schema)
        return new_cases(Frame.of(data), self.schema)


def load(
    data: Any,
    classes: Any = None,
    *,
    target: str | None = None,
    nominal: Columns = (),
    ignore: Columns = (),
    encoding: str | None = None,
) -> Cases:
    """Training cases from a stem or the path of a table, or from a DataFrame, an array or a list of rows.

    In memory, the class is the column `target` or else the last, unless `classes` gives one for each row.
    """
    nominal, ignore = ((names,) if isinstance(names, str) else tuple(names) for names in (nominal, ignore))
    if isinstance(data, str | os.PathLike):
        source = Source(os.fspath(data), target=target, encoding=encoding)
        source = source._replace(nominal=tuple(map(str, nominal)), ignore=tuple(map(str, ignore)))
        return load_problem(source, jobs=available_cores(), note=_warn).training
    frame = Frame.of(data)
    if classes is None:
        frame, classes, target = frame.without(len(frame.columns) - 1 if target is None else frame.position(target))
        nominal = tuple(name for name in nominal if name != target)
    class_name = target or str(getattr(classes, "name", None) or "class")
    nominal_at, ignored_at = ({frame.position(name) for name in names} for names in (nominal, ignore))
    return training_cases(frame, classes, class_name, nominal_at, ignored_at, _warn)


def fit(
    cases: Cases,
    *,
    min_cases: int = 2,
    confidence: float = 25.0,
    gain: bool = False,
    groups: bool = False,
    soft: bool = False,
    trials: int | None = None,
    window: int | None = None,
    increment: int | None = None,
    jobs: int | None = None,
) -> Model:
    """The tree that `c45py tree` saves, given the options of the same names."""
    if not isinstance(cases, Cases):
        raise TypeError("fit takes the cases that c45py.load returns")
    _check(min_cases=min_cases, confidence=confidence, trials=trials, window=window, increment=increment, jobs=jobs)
    windowing = any((trials, window, increment))
    trials = trials or TreeSettings.trials
    settings = TreeSettings(bool(gain), bool(groups), min_cases, confidence, soft, windowing, trials, window, increment)
    learned = learn_trees(cases, settings, jobs or available_cores())
    return Model(learned.tree, cases.schema, learned.unpruned)


def fit_rules(
    cases: Cases,
    *,
    confidence: float = 25.0,
    redundancy: float = 1.0,
    fisher: float | None = None,
    annealing: bool = False,
    jobs: int | None = None,
    **tree_options: Any,
) -> Model:
    """The rules that `c45py rules` saves after `c45py tree`. Other keywords are those of `fit`."""
    _check(confidence=confidence, redundancy=redundancy, fisher=fisher)
    trees = fit(cases, jobs=jobs, **tree_options).unpruned
    jobs = jobs or available_cores()
    rulesets = learn_rules(cases, trees, RuleSettings(confidence, redundancy, fisher, annealing), jobs)
    kept = evaluate(rulesets[-1], cases, dropping=True, jobs=jobs).kept
    # Numbered as they will be once saved and loaded.
    rules = tuple(rule._replace(number=number) for number, rule in enumerate(kept.rules, 1))
    return Model(kept._replace(rules=rules), cases.schema)


def load_model(stem: Path, *, rules: bool = False) -> Model:
    """The tree in `STEM.tree`, or the rules in `STEM.rules`."""
    return Model(*saved_models.load_model(Source(os.fspath(stem)), "rules" if rules else "tree"))


def _check(**options: float | None) -> None:
    for name, value in options.items():
        if value is None and name in UNSET_BY_DEFAULT:
            continue
        least, most = RANGES[name]
        kind, wanted = (Integral, "a whole number") if isinstance(least, int) else (Real, "a number")
        if value is None or not (isinstance(value, kind) and least <= value <= most):
            raise InputError(f"{name} must be {wanted} from {least:,} to {most:,}, and not {value!r}")


def _joined(batches: Iterator[Cases], schema: Schema) -> Cases:
    parts = [Cases(schema, np.empty((0, len(schema.attributes)), np.float32), np.empty(0, np.int32)), *batches]
    return Cases(schema, np.concatenate([p.values for p in parts]), np.concatenate([p.labels for p in parts]))


def _warn(note: str) -> None:
    warnings.warn(note, stacklevel=2)
