"""`c45py apriori`. A basket file is mined to CSV or JSON without NumPy, so other imports wait until needed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from c45py.cli.console import note, remark, running
from c45py.cli.options import as_usage, example, flags, format_option, given_names, jobs_option
from c45py.cli.paths import INPUT_FILE
from c45py.cli.pictures import picture_format, plot_option
from c45py.cli.results import print_result
from c45py.cli.source import training_options
from c45py.core.buffers import Buffer
from c45py.core.errors import with_flags
from c45py.core.text import as_bytes
from c45py.export.itemsets import csv_chunks, json_chunks
from c45py.files.source import Source, display_name
from c45py.itemsets.result import MiningResult
from c45py.learners.apriori.basket_input import BasketInput
from c45py.learners.apriori.job import find, read_input
from c45py.learners.apriori.options import AprioriSettings
from c45py.report.itemsets.wording import as_options, baskets_read


@click.command(
    "apriori",
    epilog=example(
        "c45py apriori --baskets data/baskets.txt --support 40% --confidence 70%",
        "c45py apriori -f data/receipts.tsv --basket receipt --item item --sort lift",
        "c45py apriori -f data/labor-neg --class-rules",
    ),
)
@training_options
@click.option("--baskets", type=INPUT_FILE, metavar="FILE", help="Read one basket a line instead; - is standard input.")
@flags(AprioriSettings.options())
@click.option("-v", "--verbose", is_flag=True, help="Show Apriori's levels: joined, pruned and frequent.")
@plot_option("the rules or the itemsets")
@format_option("json", "csv")
@jobs_option
def command(
    source: Source, baskets: str | None, verbose: bool, plot: str | None, output_format: str, jobs: int, **options: Any
) -> None:
    """Find frequent itemsets and association rules.

    Each attribute=value of a case is an item, or each column of a table of 0 and 1. Given no support, the thresholds
    are lowered until they give ten rules that are better than chance, or --top.
    """
    given = given_names(click.get_current_context())
    with as_usage():
        settings = AprioriSettings(**options)
        settings.check(given)
    if "separator" in given and not (baskets or settings.basket or source.is_table):
        raise click.UsageError("--separator needs --baskets or a table.")
    file = source.stem if settings.basket and not baskets else display_name(baskets or source.data_file)

    with running(jobs) as run:
        read = read_input(source, baskets, settings, run)
        result = find(read, settings, run)
        levels = _levels(result) if verbose else ""
        result = _plotted(result, Path(file).name, plot) if plot else result
    if output_format == "text":
        echo = f"Basket file <{baskets}>" if baskets else f"File stem <{source.stem}>"
        print_result(_report(read, file, echo, settings, levels, result))
        return
    remark(levels)
    if result.automatic and output_format == "csv":
        note(f"no support was given, so these are the best {result.top} at {as_options(result)}")
    print_result(csv_chunks(result) if output_format == "csv" else json_chunks(result), output_format)


def _levels(result: MiningResult) -> str:
    from c45py.itemsets.levels import apriori_levels
    from c45py.report.itemsets.listing import levels_text

    return levels_text(apriori_levels(result.baskets, result.search), result.baskets, result.search.min_count)


def _plotted(result: MiningResult, name: str, path: str) -> MiningResult:
    """The picture is written first, so that a closed pipe cannot lose it. The rows are held until then."""
    from c45py.export.itemset_plots import plot
    from c45py.files.atomic import write_files

    batches = list(result.batches)
    write_files({path: [plot(result, batches, name, picture_format(path))]})
    return result._replace(batches=iter(batches))


def _report(
    read: BasketInput, file: str, echo: str, settings: AprioriSettings, levels: str, result: MiningResult
) -> Iterator[bytes | Buffer]:
    from c45py.report.itemsets.listing import listing
    from c45py.report.layout import cases_read, header

    lists = {"Left side from": settings.lhs, "Right side from": settings.rhs, "Without": settings.exclude}
    echoes = [echo, *(f"{title} <{', '.join(items)}>" for title, items in lists.items() if items)]
    echoes += ["The class on the right"] * settings.class_rules
    summary = baskets_read(read.baskets, file) if read.cases is None else cases_read(read.cases, file)
    yield as_bytes(header("association rule finder", echoes) + summary + levels)
    yield from listing(result, with_flags)
