"""A least-squares fit, for programs."""

import json

from c45py.baselines.regression import Regression
from c45py.export.spreadsheet import csv_cell
from c45py.report.regression import INTERCEPT


def regression_json(regression: Regression) -> str:
    intercept, *slopes = regression.coefficients
    content = {
        "target": regression.target,
        "intercept": {"coefficient": intercept.estimate, "standard_error": intercept.standard_error},
        "terms": [
            term._asdict() | {"coefficient": estimate, "standard_error": error}
            for term, estimate, error in slopes
            if term
        ],
        "references": [term._asdict() for term in regression.references],
        "collinear": [
            term._asdict() | {"function_of": [part._asdict() for part in parts]}
            for term, parts in regression.collinear.items()
        ],
        "training": regression.training._asdict(),
        "test": regression.test and regression.test._asdict(),
    }
    return json.dumps(content, indent=2) + "\n"


def regression_csv(regression: Regression) -> str:
    """A collinear term has a row with no figures."""
    lines = ["term,coefficient,standard_error"]
    for term, estimate, error in regression.coefficients:
        lines.append(f"{csv_cell(str(term or INTERCEPT))},{estimate},{'' if error is None else error}")
    lines += [f"{csv_cell(str(term))},," for term in regression.collinear]
    return "\n".join(lines) + "\n"
