"""A least-squares fit, for programs."""

import json

from c45py.baselines.regression import Coefficient, Regression
from c45py.export.spreadsheet import csv_cell
from c45py.report.regression import INTERCEPT

FIGURES = ("coefficient", "standard_error", "p_value")


def regression_json(regression: Regression) -> str:
    intercept, *slopes = regression.coefficients
    content = {
        "target": regression.target,
        "intercept": _figures(intercept),
        "terms": [each.term._asdict() | _figures(each) for each in slopes if each.term],
        "references": [term._asdict() for term in regression.references],
        "collinear": [
            term._asdict() | {"function_of": [part._asdict() for part in parts]}
            for term, parts in regression.collinear.items()
        ],
        "training": regression.training._asdict(),
        "test": regression.test and regression.test._asdict(),
    }
    return json.dumps(content, indent=2) + "\n"


def _figures(coefficient: Coefficient) -> dict[str, float | None]:
    return dict(zip(FIGURES, coefficient[1:], strict=True))


def regression_csv(regression: Regression) -> str:
    """A collinear term has a row with no figures."""
    lines = [",".join(["term", *FIGURES])]
    for term, *figures in regression.coefficients:
        lines.append(
            ",".join([csv_cell(str(term or INTERCEPT)), *("" if each is None else str(each) for each in figures)])
        )
    lines += [csv_cell(str(term)) + "," * len(FIGURES) for term in regression.collinear]
    return "\n".join(lines) + "\n"
