"""A comparison of learners, for programs."""

import json
from collections.abc import Sequence

from c45py.export.spreadsheet import csv_cell
from c45py.validation.comparison import Standing


def comparison_json(standings: Sequence[Standing]) -> str:
    learners = [
        each._asdict() | {"among_best": each.among_best, "folds": [score._asdict() for score in each.folds]}
        for each in standings
    ]
    best = next(each.learner for each in standings if each.p_value is None)
    return json.dumps({"best": best, "learners": learners}, indent=2) + "\n"


def comparison_csv(standings: Sequence[Standing]) -> str:
    rows = (
        f"{csv_cell(each.learner)},{each.error},{each.standard_error},{each.size},{each.seconds:.6f}\n"
        for each in standings
    )
    return "learner,error,se,size,seconds\n" + "".join(rows)
