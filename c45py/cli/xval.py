"""`c45py xval`: release 8's `xval.sh`."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import click

from c45py.cli import rules, tree
from c45py.cli.console import progress_bar
from c45py.cli.covering import COVERING_ECHOES
from c45py.cli.fold_runs import Run, run_fold
from c45py.cli.options import example, format_option, jobs_option
from c45py.cli.paths import complete_stem
from c45py.cli.pool import DEFAULT_FOLDS, FOLD_COUNT, load_pool, pooled_test_option
from c45py.cli.release8 import Given, Release8Command, confidence_option, echoes, verbosity_option
from c45py.cli.source import TABLE_OPTIONS, source_from
from c45py.core.cases import Cases
from c45py.core.events import Progress, ProgressObserver
from c45py.core.text import as_bytes
from c45py.core.workers import parallel_map
from c45py.files.atomic import write_files
from c45py.files.source import Source
from c45py.report.layout import cases_read, header
from c45py.report.xval import results_file, summary
from c45py.validation.estimates import FoldScore
from c45py.validation.folds import Fold, folds

# Smaller folds spend their time in Python, where threads only get in each other's way.
LEAST_CELLS_FOR_THREADS = 20_000
FILE_LETTERS = {"tree": "t", "rules": "r"}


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
@confidence_option
@verbosity_option
@click.option("-u", "--unseen", is_flag=True, help="Accepted for old scripts; every fold has its unseen cases.")
@format_option
@jobs_option
def command(
    source: Source,
    words: Sequence[str],
    file: str | None,
    k: int | None,
    given: list[Given],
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
    heading = header("cross-validation", _echoes(source, fold_count, given))
    with progress_bar() as progress:
        cases, files = load_pool(source, jobs, progress)
        runs = _run_folds(cases, folds(cases.labels, fold_count), given, jobs, progress)
        results = _save(runs, lambda kind: f"{source.stem}.{kind}{suffix}")

    scores = {model: [run.score for run in each] for model, each in runs.items()}
    if output_format == "text":
        text = heading + cases_read(cases, files) + summary(scores, results)
    else:
        text = _for_programs(scores, output_format)
    sys.stdout.buffer.write(as_bytes(text))


def _echoes(source: Source, fold_count: int, given: Sequence[Given]) -> list[str]:
    options = [Given("stem", source.stem), *(option for option in given if option.name != "unseen")]
    return [*echoes(options, tree.ECHOES | rules.ECHOES | COVERING_ECHOES), f"{fold_count} folds"]


def _run_folds(
    cases: Cases, dealt: Sequence[Fold], given: Sequence[Given], jobs: int, progress: ProgressObserver
) -> dict[str, Sequence[Run]]:
    """Each model's runs, in the order of the folds."""
    threads = min(jobs, len(dealt)) if cases.values.size >= LEAST_CELLS_FOR_THREADS else 1
    finished = count(1)

    def run(fold: Fold) -> tuple[Run, Run]:
        runs = run_fold(*fold.split(cases), given, max(1, jobs // len(dealt)))
        progress(Progress("Folds", next(finished), len(dealt)))
        return runs

    progress(Progress("Folds", 0, len(dealt)))
    return dict(zip(FILE_LETTERS, zip(*parallel_map(run, dealt, threads), strict=True), strict=True))


def _save(runs: Mapping[str, Sequence[Run]], path: Callable[[str], str]) -> list[str]:
    """Write all the files, and name the two that hold the results."""
    reports: dict[str, list[bytes]] = {}
    results = {}
    for model, letter in FILE_LETTERS.items():
        texts = [run.report for run in runs[model]]
        reports |= {path(f"{letter}o{fold}"): [text] for fold, text in enumerate(texts)}
        results[path(f"{letter}res")] = [results_file(texts)]
    write_files(reports | results)
    return list(results)


def _for_programs(scores: Mapping[str, Sequence[FoldScore]], output_format: str) -> str:
    from c45py.export.xval import summary_csv, summary_json

    return summary_json(scores) if output_format == "json" else summary_csv(scores)
