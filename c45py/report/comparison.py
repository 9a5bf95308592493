"""The table that sets learners side by side."""

from collections.abc import Sequence

from c45py.report.layout import table
from c45py.validation.comparison import SIGNIFICANCE, Standing

HEADINGS = ["Learner", "Error", "Standard error", "Size", "Seconds", "p", ""]


def comparison_text(standings: Sequence[Standing]) -> str:
    return (
        f"\nEvaluation on unseen cases, over {len(standings[0].folds)} folds:\n\n"
        + table(HEADINGS, map(_row, standings), "<>>>>><")
        + f"\n* not significantly worse than the best (corrected resampled t-test, {SIGNIFICANCE:.0%} level)\n"
    )


def _row(standing: Standing) -> list[str]:
    learner, error, standard_error, size, seconds, p_value, _ = standing
    p = "best" if p_value is None else "<0.001" if p_value < 0.001 else f"{p_value:.3f}"
    return [
        learner,
        f"{error:.1%}",
        f"{standard_error:.1%}",
        f"{size:.1f}",
        f"{seconds:.3f}",
        p,
        "*" * standing.among_best,
    ]
