"""The table that sets learners side by side."""

from collections.abc import Sequence

from c45py.report.layout import table
from c45py.validation.comparison import SIGNIFICANCE, Standing

HEADINGS = ["Learner", "Error", "Standard error", "Size", "Seconds", "p", ""]


def comparison_text(standings: Sequence[Standing]) -> str:
    return (
        f"\nEvaluation on unseen cases, over {len(standings[0].result.folds)} folds:\n\n"
        + table(HEADINGS, map(_row, standings), "<>>>>><")
        + f"\n* not significantly worse than the best (corrected resampled t-test, {SIGNIFICANCE:.0%} level)\n"
    )


def _row(standing: Standing) -> list[str]:
    learner, result, p_value = standing
    p = "best" if p_value is None else "<0.001" if p_value < 0.001 else f"{p_value:.3f}"
    figures = f"{result.error:.1%}", f"{result.standard_error:.1%}", f"{result.size:.1f}", f"{result.seconds:.3f}"
    return [learner, *figures, p, "*" * standing.among_best]
