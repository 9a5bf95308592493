"""The report of a `tree` run, after its header: trials, trees and their evaluation."""

from collections.abc import Callable
from functools import partial

import numpy as np

from c45py.core.arrays import IntArray
from c45py.core.cases import Cases
from c45py.core.events import NoteObserver
from c45py.core.machine import f32
from c45py.core.schema import Schema
from c45py.core.spelling import cut_text
from c45py.core.text import as_bytes
from c45py.core.workers import in_background
from c45py.model.classify import classify
from c45py.model.tree import Tree
from c45py.report.layout import confusion_matrix
from c45py.report.tree import tree_text
from c45py.tree import events
from c45py.tree.learn import LearnedTrees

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


class TreeReport:
    """Observes the learner, and writes each part of the report as it comes."""

    def __init__(self, write: Callable[[bytes], object], schema: Schema, verbosity: int, note: NoteObserver) -> None:
        self.write, self.schema, self.note = write, schema, note
        self.started: list[Callable[[], IntArray]] = []
        self.trace = None
        if verbosity:
            from c45py.report.tree_trace import TreeTrace

            self.trace = TreeTrace(schema, verbosity)

    def observe(self, event: object) -> None:
        match event:
            case events.TrialStarted(trial):
                self._print(f"\n--------\nTrial {trial}\n--------\n\n{CYCLE_HEADINGS}")
            case events.CycleEnded():
                self._print(_cycle_row(event))
            case events.TreeGrown(tree) | events.TreeSoftened(tree):
                self._tree("\n", tree)
            case events.TreePruned(tree, changed=True):
                self._tree("\nSimplified ", tree)
            case events.TrialsEnded():
                self._print("\n--------\n")
            case events.SofteningStarted(trial):
                self._print(f"Softening thresholds{'' if trial is None else f' for best tree from trial {trial}'}\n")
            case events.ThresholdSoftened(attribute, cut, lower, upper, errors):
                self._print(f"\nTest {self.schema.attributes[attribute].name} <> {cut_text(cut, self.schema)}\n")
                self.observe(errors)
                self._print(f"\tLower = {cut_text(lower, self.schema)}, Upper = {cut_text(upper, self.schema)}\n")
            case _ if self.trace:
                self._print(self.trace.text(event))

    def start_evaluating(self, unpruned: Tree, training: Cases, test: Cases | None) -> None:
        """Classify with the first tree on other threads, for `finish`, while pruning leaves the cores idle."""
        parts = [training] if test is None else [training, test]
        self.started = [in_background(partial(classify, unpruned, cases.values)) for cases in parts]

    def finish(self, learned: LearnedTrees, training: Cases, test: Cases | None, jobs: int) -> None:
        """Say that the tree is saved, and evaluate it."""
        self._print(f"\nBest tree from trial {learned.best} saved\n" if len(learned.pruned) > 1 else "\nTree saved\n")
        self._print(f"\n\nEvaluation on training data ({len(training)} items):\n\n")
        self._evaluate(learned, training, jobs)
        if test is not None:
            self._print(f"\nEvaluation on test data ({len(test)} items):\n\n")
            given = self._evaluate(learned, test, jobs)
            self._print(confusion_matrix(test.confusion(given), self.schema, self.note))

    def _evaluate(self, learned: LearnedTrees, cases: Cases, jobs: int) -> IntArray:
        """Print a row for each trial, and return the classes that the saved tree gives."""
        several = len(learned.pruned) > 1
        self._print(EVALUATION_HEADINGS.format("Trial" * several, "-----" * several))
        for trial, trees in enumerate(zip(learned.unpruned, learned.pruned, strict=True)):
            row = "%4d\t" % trial if several else "\t"
            for tree, gap in zip(trees, ("   ", "    "), strict=True):
                started = self.started and tree is learned.unpruned[0]
                given = self.started.pop(0)() if started else classify(tree, cases.values, jobs)
                errors = int(np.count_nonzero(given != cases.labels))
                row += "%4d  %3d(%4.1f%%)%s" % (tree.size, errors, 100 * errors / len(cases), gap)
            row += "(%4.1f%%)" % f32(f32(100 * float(tree.errors[0])) / float(tree.weight[0]))
            if trial == learned.best:
                row, saved_gives = row + "   <<", given
            self._print(row + "\n")
        return saved_gives

    def _tree(self, before: str, tree: Tree) -> None:
        self._print(before)
        for chunk in tree_text(tree, self.schema, note=self.note):
            self.write(chunk)

    def _print(self, text: str) -> None:
        self.write(as_bytes(text))


def _cycle_row(cycle: events.CycleEnded) -> str:
    wrong, exceptions = cycle.window_errors, cycle.other_errors
    return "%3d  %7d  %8d  %6d  %8d%5.1f%%  %6d%5.1f%%  %6d%5.1f%%\n" % (
        *(cycle.cycle, cycle.size, cycle.window, cycle.others),
        *(wrong, f32(f32(100 * wrong) / cycle.window)),
        *(exceptions, 100 * exceptions / (cycle.others - 1 + 1.001)),
        *(wrong + exceptions, 100 * (wrong + exceptions) / (cycle.window + cycle.others)),
    )
