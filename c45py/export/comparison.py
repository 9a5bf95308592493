"""Cross-validations and comparisons of learners, for programs."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from c45py.export.spreadsheet import csv_cell
from c45py.validation.comparison import Standing
from c45py.validation.cross_validation import CrossValidation
from c45py.validation.measures import MEASURES, Measure
from c45py.validation.scores import of_classes, of_numbers


def comparison_json(standings: Sequence[Standing], by: Measure, measures: Mapping[str, Measure]) -> str:
    learners = [
        {"learner": each.learner, **(_class_record if "error" in measures else _number_record)(each.result, measures)}
        | {"seconds": each.result.seconds, "p_value": each.p_value, "among_best": each.among_best}
        for each in standings
    ]
    best = next(each.learner for each in standings if each.p_value is None)
    return (
        json.dumps({"best": best, "by": by.title.lower().replace("²", "_squared"), "learners": learners}, indent=2)
        + "\n"
    )


def _class_record(result: CrossValidation, measures: Mapping[str, Measure]) -> dict[str, Any]:
    by_class = of_classes(result.pooled).by_class
    return (
        _record(result)
        | {name: result.mean(measure) for name, measure in measures.items()}
        | {"precision": [score.precision for score in by_class], "recall": [score.recall for score in by_class]}
    )


def _number_record(result: CrossValidation, measures: Mapping[str, Measure]) -> dict[str, Any]:
    rmse, figures = measures["rmse"], {name: result.mean(measure) for name, measure in measures.items()}
    folds = [
        {"cases": scores.tested, "rmse": of_numbers(scores).rmse if scores.tested else None, "size": size}
        for scores, size, *_ in result.folds
    ]
    return figures | {"standard_error": result.standard_error(rmse), "size": result.size, "folds": folds}


def comparison_csv(standings: Sequence[Standing], measures: Mapping[str, Measure]) -> str:
    first, *others = measures
    text = ",".join([f"learner,{first},se,size,seconds", *others]) + "\n"
    for name, result, _ in standings:
        figures = ("" if figure is None else str(figure) for figure in (result.mean(measures[each]) for each in others))
        text += f"{_row(name, result, measures[first])},{result.seconds:.6f},{','.join(figures)}\n"
    return text


def summary_json(results: Mapping[str, CrossValidation]) -> str:
    return json.dumps({name: _record(result) for name, result in results.items()}, indent=2) + "\n"


def summary_csv(results: Mapping[str, CrossValidation]) -> str:
    return "model,error,standard_error,size\n" + "".join(f"{_row(*each)}\n" for each in results.items())


def _record(result: CrossValidation) -> dict[str, Any]:
    folds = [{"cases": each.tested, "errors": of_classes(each).errors, "size": size} for each, size, *_ in result.folds]
    return {"error": result.mean(), "standard_error": result.standard_error(), "size": result.size, "folds": folds}


def _row(name: str, result: CrossValidation, by: Measure = MEASURES["error"]) -> str:
    return f"{csv_cell(name)},{result.mean(by)},{result.standard_error(by)},{result.size}"
