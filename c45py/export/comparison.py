"""Cross-validations and comparisons of learners, for programs."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from c45py.export.spreadsheet import csv_cell
from c45py.validation.comparison import Standing
from c45py.validation.cross_validation import CrossValidation
from c45py.validation.measures import MEASURES, Measure

OTHER_MEASURES = {name: measure for name, measure in MEASURES.items() if name != "error"}


def comparison_json(standings: Sequence[Standing], by: Measure) -> str:
    learners = [
        {"learner": each.learner, **_record(each.result)}
        | {name: each.result.mean(measure) for name, measure in OTHER_MEASURES.items()}
        | {"precision": [score.precision for score in each.result.pooled.by_class]}
        | {"recall": [score.recall for score in each.result.pooled.by_class]}
        | {"seconds": each.result.seconds, "p_value": each.p_value, "among_best": each.among_best}
        for each in standings
    ]
    best = next(each.learner for each in standings if each.p_value is None)
    return json.dumps({"best": best, "by": by.title.lower(), "learners": learners}, indent=2) + "\n"


def comparison_csv(standings: Sequence[Standing]) -> str:
    text = ",".join(["learner,error,se,size,seconds", *OTHER_MEASURES]) + "\n"
    for name, result, _ in standings:
        figures = ("" if figure is None else str(figure) for figure in map(result.mean, OTHER_MEASURES.values()))
        text += f"{_row(name, result)},{result.seconds:.6f},{','.join(figures)}\n"
    return text


def summary_json(results: Mapping[str, CrossValidation]) -> str:
    return json.dumps({name: _record(result) for name, result in results.items()}, indent=2) + "\n"


def summary_csv(results: Mapping[str, CrossValidation]) -> str:
    return "model,error,standard_error,size\n" + "".join(f"{_row(*each)}\n" for each in results.items())


def _record(result: CrossValidation) -> dict[str, Any]:
    folds = [{"cases": fold.scores.tested, "errors": fold.scores.errors, "size": fold.size} for fold in result.folds]
    return {"error": result.mean(), "standard_error": result.standard_error(), "size": result.size, "folds": folds}


def _row(name: str, result: CrossValidation) -> str:
    return f"{csv_cell(name)},{result.mean()},{result.standard_error()},{result.size}"
