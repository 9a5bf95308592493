"""Release 8's evaluation of rulesets: a table of the rules that were used, drops, errors and confusion matrices."""

from collections.abc import Iterator, Sequence

import numpy as np

from c45py.core.machine import f32
from c45py.core.run import Run
from c45py.model.ruleset import Rule
from c45py.report.scores import confusion_matrix
from c45py.rules.usage import RuleUsage
from c45py.validation.scores import Scores

HEADINGS = (
    "\nRule  Size  Error  Used  Wrong\t          Advantage\n----  ----  -----  ----  -----\t          ---------\n"
)


RulesetScores = Sequence[tuple[RuleUsage, Scores]]


def rulesets_text(training: RulesetScores, test: RulesetScores | None, run: Run) -> Iterator[str]:
    """The text in pieces, since every drop repeats the table and the whole can be hundreds of megabytes."""
    yield "\n"
    yield from _evaluation_text("training", training, run)
    if test:
        yield from _evaluation_text("test", test, run)


def _evaluation_text(data: str, rulesets: RulesetScores, run: Run) -> Iterator[str]:
    yield f"\nEvaluation on {data} data ({rulesets[0][1].tested} items):\n"
    several = len(rulesets) > 1
    for number, (usage, scores) in enumerate(rulesets):
        last = number == len(rulesets) - 1
        if several:
            yield "\nComposite ruleset:\n" if last else f"\nRuleset {number}:\n"
        yield from _tables_text(usage, data == "training", run.verbosity)
        percent = f32(f32(100 * scores.errors) / scores.tested)
        yield "\nTested %d, errors %d (%.1f%%)%s\n" % (scores.tested, scores.errors, percent, "   <<" * last)
        if last or len(usage.tables) > 1:
            yield confusion_matrix(scores, usage.cases.schema, run.note)
    if several:
        yield _summary_text(rulesets)


def _tables_text(usage: RuleUsage, training: bool, verbosity: int) -> Iterator[str]:
    rules = usage.ruleset.rules
    classes = usage.cases.schema.classes
    if verbosity >= 3:
        from c45py.report.rules.mistakes import Mistakes

        mistakes = Mistakes(usage.ruleset, usage.cases, training)
    rows = [""] * len(rules)
    for table in usage.tables:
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


def _summary_text(rulesets: RulesetScores) -> str:
    cases = rulesets[0][1].tested
    names = [*("%4d" % number for number in range(len(rulesets) - 1)), "  **"]
    figures = [(len(usage.kept.rules), scores.errors) for usage, scores in rulesets]
    text = "\nTrial   Size      Errors\n-----   ----      ------\n"
    for name, (size, errors) in zip(names, figures, strict=True):
        text += "%s    %4d  %3d(%4.1f%%)\n" % (name, size, errors, 100 * errors / cases)
    size, errors = (np.cumsum(figures, axis=0, dtype=np.float32)[-1] / np.float32(len(figures))).tolist()
    return text + "\t\t\t\tAv size = %.1f,  av errors = %.1f (%.1f%%)\n" % (size, errors, f32(100 * errors) / cases)
