"""The report of a least-squares fit."""

from collections.abc import Sequence

import numpy as np

from c45py.baselines.regression import Coefficient, Regression
from c45py.report.layout import table

INTERCEPT = "(intercept)"


def regression_text(regression: Regression) -> str:
    names, *figures = zip(*map(_coefficient_row, regression.coefficients), strict=True)
    rows = zip(names, *map(_aligned, figures), strict=True)
    text = f"\nLeast squares for {regression.target}:\n\n"
    text += table(["Term", "Coefficient", "Standard error", "t", "p"], rows, "<>>>>")
    if regression.references:
        text += "\nEach nominal attribute's values are measured from:\n\n"
        text += "".join(f"\t{term}\n" for term in regression.references)
    if regression.collinear:
        text += "\nCollinear, and so left out:\n\n"
        for term, parts in regression.collinear.items():
            text += f"\t{term}: " + (f"a linear function of {', '.join(map(str, parts))}\n" if parts else "constant\n")
    fits = [
        [name, str(fit.cases), _figure(fit.rmse, ".6g"), _figure(fit.r_squared, ".4f")]
        for name, fit in (("training", regression.training), ("test", regression.test))
        if fit
    ]
    return text + "\nEvaluation:\n\n" + table(["Data", "Cases", "RMSE", "R²"], fits, "<>>>")


def _coefficient_row(coefficient: Coefficient) -> list[str]:
    term, estimate, error, p_value = coefficient
    t = estimate / error if error else None
    p = "<0.0001" if p_value is not None and p_value < 0.0001 else _figure(p_value, ".4f")
    return [
        str(term or INTERCEPT),
        _digits(estimate, 6),
        _digits(error, 4),
        _figure(t, ".2f" if abs(t or 0) < 1e6 else ".2e"),
        p,
    ]


def _digits(number: float | None, count: int) -> str:
    """With no exponent unless it is very large or small."""
    if number is None or not 1e-6 <= abs(number) < 1e12:
        return _figure(number, f".{count}g")
    return np.format_float_positional(number, count, fractional=False, trim="-")


def _aligned(figures: Sequence[str]) -> list[str]:
    """Padded, so that their points line up when they are set to the right."""
    tails = [len(each.lstrip("<-0123456789")) for each in figures]
    return [each + " " * (max(tails) - tail) for each, tail in zip(figures, tails, strict=True)]


def _figure(number: float | None, style: str) -> str:
    return "-" if number is None else format(number, "z" + style)
