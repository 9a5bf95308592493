"""One fold of `c45py xval`: the runs of `tree` and `rules` that release 8's script makes, without their files."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

import numpy as np

from c45py.cli import rules, tree
from c45py.cli.covering import covering_settings, rules_by_covering
from c45py.cli.release8 import Given, echoes
from c45py.core.cases import Cases
from c45py.core.events import ignore
from c45py.core.text import as_bytes
from c45py.model.classify import classify
from c45py.model.tree import Tree
from c45py.report.layout import cases_read, release8_header
from c45py.report.rules.run import RulesReport
from c45py.report.tree_run import TreeReport
from c45py.rules.evaluation import evaluate_rulesets
from c45py.rules.learn import learn_rules
from c45py.tree.learn import learn_trees
from c45py.validation.estimates import FoldScore

STEM = "XDF"  # of the script's temporary files, which the reports name
SCRIPT_OPTIONS = (Given("stem", STEM), Given("unseen", True))


class Run(NamedTuple):
    report: bytes
    score: FoldScore


def run_fold(training: Cases, test: Cases, given: Sequence[Given], jobs: int) -> tuple[Run, Run]:
    """The tree's run and the rules' run. Each takes, and echoes, those of the options that it knows."""
    options = [*SCRIPT_OPTIONS, *given]
    tree_run, unpruned = _tree_run(training, test, options, jobs)
    return tree_run, _rules_run(training, test, unpruned, options, jobs)


def _tree_run(training: Cases, test: Cases, given: Sequence[Given], jobs: int) -> tuple[Run, list[Tree]]:
    settings, text = tree.tree_settings(given), BytesIO()
    text.write(as_bytes(release8_header(tree.TITLE, echoes(given, tree.ECHOES)) + cases_read(training, f"{STEM}.data")))
    report = TreeReport(text.write, training.schema, settings.verbosity, ignore)
    learned = learn_trees(training, settings, jobs, report.observe)
    report.finish(learned, training, test, jobs)
    errors = int(np.count_nonzero(classify(learned.tree, test.values, jobs) != test.labels))
    return Run(text.getvalue(), FoldScore(len(test), errors, learned.tree.size)), learned.unpruned


def _rules_run(training: Cases, test: Cases, unpruned: list[Tree], given: Sequence[Given], jobs: int) -> Run:
    settings, text = rules.rule_settings(given), BytesIO()
    text.write(as_bytes(rules.heading(given) + cases_read(training, STEM)))
    report = RulesReport(text.write, training.schema, settings.verbosity)
    if covering := covering_settings(given):
        rulesets = rules_by_covering(training, covering, report.observe)
    else:
        rulesets = learn_rules(training, unpruned, settings, jobs, report.observe)
    evaluations = evaluate_rulesets(rulesets, training, test, jobs, dropping=not covering)
    report.finish(evaluations)
    assert evaluations.test
    return Run(text.getvalue(), FoldScore(len(test), evaluations.test[-1].errors, len(evaluations.ruleset.rules)))
