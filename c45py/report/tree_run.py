"""The report of a `tree` run, after its header: trials, trees and their evaluation."""

from collections.abc import Iterator, Sequence

from c45py.core.machine import f32
from c45py.core.run import NoteObserver
from c45py.core.schema import Schema
from c45py.core.spelling import cut_text
from c45py.core.text import as_bytes
from c45py.model.tree_model import TreeModel
from c45py.report.scores import confusion_matrix, count_text
from c45py.report.tree import tree_text
from c45py.tree import events
from c45py.validation.scores import Scores

CYCLE_HEADINGS = """\
Cycle   Tree    -----Cases----    -----------------Errors-----------------
        size    window   other    window  rate   other  rate   total  rate
-----   ----    ------  ------    ------  ----  ------  ----  ------  ----
"""
EVALUATION_HEADINGS = """\
{}\t Before Pruning           After Pruning
{}\t----------------   ---------------------------
\tSize      Errors   Size      Errors   Estimate

"""


TrialScores = Sequence[tuple[Scores, Scores]]
"""Of each trial's tree, before and after pruning."""


def tree_event_text(event: object, schema: Schema, verbosity: int, note: NoteObserver) -> Iterator[bytes]:
    match event:
        case events.TreeGrown(tree) | events.TreeSoftened(tree) | events.TreePruned(tree, changed=True):
            yield b"\nSimplified " if isinstance(event, events.TreePruned) else b"\n"
            yield from tree_text(tree, schema, note=note)
        case _:
            yield as_bytes(_stage_text(event, schema, verbosity))


def _stage_text(event: object, schema: Schema, verbosity: int) -> str:
    match event:
        case events.TrialStarted(trial):
            return f"\n--------\nTrial {trial}\n--------\n\n{CYCLE_HEADINGS}"
        case events.CycleEnded():
            return _cycle_row(event)
        case events.TrialsEnded():
            return "\n--------\n"
        case events.SofteningStarted(trial):
            return f"Softening thresholds{'' if trial is None else f' for best tree from trial {trial}'}\n"
        case events.ThresholdSoftened(attribute, cut, lower, upper, errors):
            test = f"\nTest {schema.attributes[attribute].name} <> {cut_text(cut, attribute, schema)}\n"
            bounds = f"\tLower = {cut_text(lower, attribute, schema)}, Upper = {cut_text(upper, attribute, schema)}\n"
            return test + _stage_text(errors, schema, verbosity) + bounds
        case _ if verbosity:
            from c45py.report.tree_trace import TreeTrace

            return TreeTrace(schema, verbosity).text(event)
    return ""


def trials_text(model: TreeModel, training: TrialScores, test: TrialScores | None, note: NoteObserver) -> str:
    """That the tree is saved, and its evaluation."""
    text = f"\nBest tree from trial {model.best_trial} saved\n" if len(model.trials) > 1 else "\nTree saved\n"
    text += "\n" + _evaluation_text("training", model, training)
    if test:
        text += _evaluation_text("test", model, test) + confusion_matrix(test[model.best_trial][1], model.schema, note)
    return text


def _evaluation_text(data: str, model: TreeModel, scores: TrialScores) -> str:
    several = len(model.trials) > 1
    text = f"\nEvaluation on {data} data ({count_text(scores[0][0].tested)} items):\n\n"
    text += EVALUATION_HEADINGS.format("Trial" * several, "-----" * several)
    for number, (trial, both) in enumerate(zip(model.trials, scores, strict=True)):
        before, after = (
            "%4d  %3d(%4.1f%%)" % (tree.size, round(each.errors), 100 * each.errors / each.tested)
            for tree, each in zip(trial, both, strict=True)
        )
        estimate = f32(f32(100 * float(trial.pruned.errors[0])) / float(trial.pruned.weight[0]))
        text += f"{'%4d' % number * several}\t{before}   {after}    ({estimate:4.1f}%)"
        text += "   <<\n" if trial.pruned is model.tree else "\n"
    return text


def _cycle_row(cycle: events.CycleEnded) -> str:
    wrong, exceptions = cycle.window_errors, cycle.other_errors
    return "%3d  %7d  %8d  %6d  %8d%5.1f%%  %6d%5.1f%%  %6d%5.1f%%\n" % (
        *(cycle.cycle, cycle.size, cycle.window, cycle.others),
        *(wrong, f32(f32(100 * wrong) / cycle.window)),
        *(exceptions, 100 * exceptions / (cycle.others - 1 + 1.001)),
        *(wrong + exceptions, 100 * (wrong + exceptions) / (cycle.window + cycle.others)),
    )
