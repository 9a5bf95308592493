"""`c45py xval`: release 8's `xval.sh`."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from c45py.cli.console import running
from c45py.cli.options import example, format_option, jobs_option
from c45py.cli.paths import complete_stem
from c45py.cli.pool import FOLD_COUNT, load_pool, pooled_test_option
from c45py.cli.release8 import rules, tree
from c45py.cli.release8.options import Given, Release8Command, configured, echoes, verbosity_option
from c45py.cli.results import print_result
from c45py.cli.source import TABLE_OPTIONS, source_from
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.memory import memory_limit
from c45py.core.run import Run
from c45py.files.atomic import write_files
from c45py.files.source import Source
from c45py.learners.tree import C45Tree
from c45py.report.layout import cases_read, header
from c45py.report.xval import results_file, summary
from c45py.validation.cross_validation import CrossValidation, FoldScore, on_each_fold
from c45py.validation.folds import DEFAULT_FOLDS, folds

STEM = "XDF"  # of the script's temporary files, which the reports name


def _operands(words: Sequence[str], stem: str | None, fold_count: int | None) -> tuple[str, int, str]:
    """STEM, K and +SUFFIX. The words give, in that order, whichever of them no option gave."""
    rest = list(words)
    if stem is None:
        if not rest:
            raise click.UsageError("Missing argument 'STEM'.")
        stem = rest.pop(0)
    if fold_count is None:
        typed = rest.pop(0) if rest and not rest[0].startswith("+") else DEFAULT_FOLDS
        try:
            fold_count = FOLD_COUNT(typed)
        except click.BadParameter as error:
            raise click.BadParameter(error.message, param_hint="'K'") from None
    suffix = " ".join(rest)
    if rest and (len(rest) > 1 or not suffix.startswith("+") or os.sep in suffix):
        raise click.UsageError(f"{suffix!r} is no +SUFFIX, which must start with + and hold no {os.sep}.")
    return stem, fold_count, suffix


@click.command(
    "xval",
    cls=Release8Command,
    epilog=example("c45py xval data/iris 10", "c45py xval data/iris 10 -m 10 -c 10 +small"),
)
@click.argument("words", nargs=-1, metavar="STEM [K] [+SUFFIX]", shell_complete=complete_stem)
@click.option("-f", "--file", metavar="STEM", shell_complete=complete_stem, help="STEM, as other commands take it.")
@click.option(
    "-k", "--folds", "k", type=FOLD_COUNT, metavar="N", help=f"K, how many folds.  [default: {DEFAULT_FOLDS}]"
)
@source_from(pooled_test_option, *TABLE_OPTIONS)
@tree.tree_options
@rules.rule_options
@verbosity_option
@click.option("-u", "--unseen", is_flag=True, help="Accepted for old scripts; every fold has its unseen cases.")
@format_option("json", "csv")
@jobs_option
def command(
    source: Source,
    words: Sequence[str],
    file: str | None,
    k: int | None,
    given: list[Given],
    verbosity: int,
    output_format: str,
    jobs: int,
    **_: Any,
) -> None:
    """Cross-validate trees and rules on K folds, as C4.5 release 8's xval.sh does.

    Pools STEM.data and any STEM.test, or reads a table. Prints a summary, and writes each fold's reports to STEM.to0,
    STEM.ro0, ... and their results to STEM.tres and STEM.rres, each with any +SUFFIX. Saves no model.
    """
    stem, fold_count, suffix = _operands(words, file, k)
    source = source._replace(stem=stem)
    echoed = [Given("stem", stem), *(option for option in given if option.name != "unseen")]
    all_echoes = tree.ECHOES | rules.ECHOES | rules.COVERING_ECHOES
    heading = header("cross-validation", [*echoes(echoed, all_echoes), f"{fold_count} folds"])
    with running(jobs) as run:
        for doubt in (*configured(C45Tree, given).doubts(), *rules.rules_learner(given).doubts()):
            run.note(doubt)
        cases, files = load_pool(source, run)
        task = partial(_run_fold, [Given("stem", STEM), Given("unseen", True), *given])
        dealt = folds(cases.labels, fold_count)
        outcomes = on_each_fold([task], cases, dealt, run._replace(verbosity=verbosity), forked=False)
        first = next(outcomes)
        _check_memory(sum(len(text) for _, text in first), fold_count)
        by_fold = [first, *outcomes]
        reports: dict[str, list[bytes]] = {}
        results, listings = {}, {}
        for name, runs in zip(("tree", "rules"), zip(*by_fold, strict=True), strict=True):
            results[name] = CrossValidation([score for score, _ in runs])
            reports |= {f"{stem}.{name[0]}o{fold}{suffix}": [text] for fold, (_, text) in enumerate(runs)}
            listings[f"{stem}.{name[0]}res{suffix}"] = [results_file([text for _, text in runs])]
        write_files(reports | listings)
    if output_format == "text":
        text = heading + cases_read(cases, files) + summary(results, list(listings))
    else:
        from c45py.export.comparison import summary_csv, summary_json

        text = summary_json(results) if output_format == "json" else summary_csv(results)
    print_result([text], output_format)


def _check_memory(bytes_per_fold: int, fold_count: int) -> None:
    """Every report is held until the last is made, so that a failed run leaves the old ones."""
    needed, available = bytes_per_fold * fold_count, memory_limit()
    if needed > available:
        raise InputError(
            f"the reports of {fold_count} folds would take about {needed / 1e9:,.1f} GB of memory, and there is "
            f"{available / 1e9:,.1f} GB; ask for fewer folds, or use `c45py compare`, which keeps no reports"
        )


def _run_fold(given: Sequence[Given], training: Cases, test: Cases, run: Run) -> list[tuple[FoldScore, bytes]]:
    """The tree's run and the rules' run, with their reports. Each takes, and echoes, the options that it knows."""
    grown = tree.tree_run(given, training, test, f"{STEM}.data", run, None)
    outcomes = grown, rules.rules_run(given, training, test, grown.model, STEM, run, None)
    return [(FoldScore(each.test, each.model.size), b"".join(each.rest)) for each in outcomes if each.test]
