"""The report of a least-squares fit."""

from c45py.baselines.regression import Coefficient, Regression
from c45py.report.layout import table

INTERCEPT = "(intercept)"


def regression_text(regression: Regression) -> str:
    rows = map(_coefficient_row, regression.coefficients)
    text = f"\nLeast squares for {regression.target}:\n\n"
    text += table(["Term", "Coefficient", "Standard error", "t"], rows, "<>>>")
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
    term, estimate, error = coefficient
    t = estimate / error if error else None
    return [str(term or INTERCEPT), _figure(estimate, ".6g"), _figure(error, ".4g"), _figure(t, ".3g")]


def _figure(number: float | None, style: str) -> str:
    return "-" if number is None else format(number, "z" + style)
