"""Release 8's evaluation of rulesets: a table of the rules that were used, drops, errors and confusion matrices."""

from collections.abc import Iterator

import numpy as np

from c45py.core.events import NoteObserver, ignore
from c45py.core.machine import f32
from c45py.model.ruleset import Rule
from c45py.report.layout import confusion_matrix
from c45py.rules.evaluation import Evaluation, Evaluations

HEADINGS = (
    "\nRule  Size  Error  Used  Wrong\t          Advantage\n----  ----  -----  ----  -----\t          ---------\n"
)


def evaluation_report(evaluations: Evaluations, verbosity: int = 0, note: NoteObserver = ignore) -> Iterator[str]:
    """The text in pieces, since every drop repeats the table and the whole can be hundreds of megabytes."""
    yield f"\n\nEvaluation on training data ({len(evaluations.training[0].cases)} items):\n"
    yield from _rulesets_text(evaluations.training, True, verbosity, note)
    if evaluations.test is not None:
        yield f"\nEvaluation on test data ({len(evaluations.test[0].cases)} items):\n"
        yield from _rulesets_text(evaluations.test, False, verbosity, note)


def _rulesets_text(evaluations: list[Evaluation], training: bool, verbosity: int, note: NoteObserver) -> Iterator[str]:
    several = len(evaluations) > 1
    for number, evaluation in enumerate(evaluations):
        cases, last = evaluation.cases, evaluation is evaluations[-1]
        if several:
            yield "\nComposite ruleset:\n" if last else f"\nRuleset {number}:\n"
        yield from _tables_text(evaluation, training, verbosity)
        percent = f32(f32(100 * evaluation.errors) / len(cases)) if len(cases) else 0
        yield "\nTested %d, errors %d (%.1f%%)%s\n" % (len(cases), evaluation.errors, percent, "   <<" * last)
        if last or len(evaluation.tables) > 1:
            yield confusion_matrix(cases.confusion(evaluation.given), cases.schema, note)
    if several:
        yield _summary_text(evaluations)


def _tables_text(evaluation: Evaluation, training: bool, verbosity: int) -> Iterator[str]:
    rules = evaluation.ruleset.rules
    classes = evaluation.cases.schema.classes
    if verbosity >= 3:
        from c45py.report.rules.mistakes import Mistakes

        mistakes = Mistakes(evaluation.ruleset, evaluation.cases, training)
    rows = [""] * len(rules)
    for table in evaluation.tables:
        if verbosity >= 3:
            yield from mistakes.texts()
            mistakes.drop(table.dropped)
        for position, counts in zip(table.positions.tolist(), table.counts.tolist(), strict=True):
            rows[position] = _row(rules[position], classes, *counts)
        yield HEADINGS
        yield "".join(rows)
        if table.dropped is not None:
            yield f"\nDrop rule {rules[table.dropped].number}\n"


def _row(rule: Rule, classes: tuple[str, ...], used: int, wrong: int, better: int, worse: int) -> str:
    if not used:
        return ""
    about = rule.number, len(rule.conditions), f32(100 * rule.error)
    counts = used, wrong, f32(100 * f32(wrong / used)), better - worse, better, worse
    return "%4d%6d%6.1f%%%6d%7d (%.1f%%)\t%6d (%d|%d) \t%s\n" % (*about, *counts, classes[rule.label])


def _summary_text(evaluations: list[Evaluation]) -> str:
    cases = max(len(evaluations[0].cases), 1)
    names = [*("%4d" % number for number in range(len(evaluations) - 1)), "  **"]
    figures = [(len(evaluation.kept.rules), evaluation.errors) for evaluation in evaluations]
    text = "\nTrial   Size      Errors\n-----   ----      ------\n"
    for name, (size, errors) in zip(names, figures, strict=True):
        text += "%s    %4d  %3d(%4.1f%%)\n" % (name, size, errors, 100 * errors / cases)
    size, errors = (np.cumsum(figures, axis=0, dtype=np.float32)[-1] / np.float32(len(figures))).tolist()
    return text + "\t\t\t\tAv size = %.1f,  av errors = %.1f (%.1f%%)\n" % (size, errors, f32(100 * errors) / cases)
