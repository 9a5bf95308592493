"""The table that sets learners side by side."""

from collections.abc import Sequence

from c45py.core.cases import Cases
from c45py.core.predicted_dates import counted_in
from c45py.report.layout import table
from c45py.report.scores import figure_text
from c45py.validation.comparison import SIGNIFICANCE, Standing
from c45py.validation.cross_validation import CrossValidation
from c45py.validation.measures import Measure, measures_for


def comparison_text(standings: Sequence[Standing], by: Measure, cases: Cases) -> str:
    shown = (each for name, each in measures_for(cases).items() if cases.costs is not None or name != "cost")
    others = [each for each in shown if each != by]
    headings = ["Learner", by.title, "Standard error", *(each.title for each in others), "Size", "Seconds", "p", ""]
    rows = (_row(standing, by, others) for standing in standings)
    unit = "" if cases.schema.target is None else counted_in(cases.schema.target_attribute)
    how = folds_text(standings[0].result) + f", with errors in {unit}" * bool(unit)
    return (
        f"\nEvaluation on unseen cases, over {how}:\n\n"
        + table(headings, rows, "<" + ">" * (len(headings) - 2) + "<")
        + f"\n* not significantly worse than the best (corrected resampled t-test, {SIGNIFICANCE:.0%} level)\n"
    )


def folds_text(result: CrossValidation) -> str:
    return f"{len(result.folds) // result.repeats} folds" + f", dealt {result.repeats} times" * (result.repeats > 1)


def _row(standing: Standing, by: Measure, others: list[Measure]) -> list[str]:
    learner, result, p_value = standing
    p = "best" if p_value is None else "<0.001" if p_value < 0.001 else f"{p_value:.3f}"
    first, *figures = (figure_text(result.mean(each), each.layout) for each in (by, *others))
    spread, effort = format(result.standard_error(by), by.layout), (f"{result.size:.1f}", f"{result.seconds:.3f}")
    return [learner, first, spread, *figures, *effort, p, "*" * standing.among_best]
