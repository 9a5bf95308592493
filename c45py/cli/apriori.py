"""`c45py apriori`. A basket file is mined to CSV or JSON without NumPy, so other imports wait until needed."""

import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import click
from click.core import ParameterSource

from c45py.cli.apriori_options import ExactNumber, Share, checked_separator, chosen_items
from c45py.cli.console import note, progress_bar
from c45py.cli.options import example, format_option, jobs_option
from c45py.cli.source import training_options
from c45py.core.baskets import Baskets
from c45py.core.errors import InputError
from c45py.core.events import ProgressObserver
from c45py.export.itemsets import csv_chunks, json_chunks
from c45py.files.atomic import as_bytes
from c45py.files.baskets import display_name, read_baskets
from c45py.files.source import Source
from c45py.itemsets.result import Request, Result, mine
from c45py.itemsets.rows import MEASURES
from c45py.itemsets.settings import DEFAULT_LIMIT, UNBOUNDED, Listing, RuleSettings, Search

MOST_BINS = 1000
COUNT = click.IntRange(1, UNBOUNDED - 1)
# An option, and those that make no sense beside it.
CONFLICTS = {
    "basket_file": ("stem", "target", "nominal", "ignore", "bins", "binning", "class_rules"),
    "support": ("min_count",),
    "itemsets": ("confidence", "min_lift", "max_rhs", "lhs", "rhs", "class_rules", "no_redundant"),
}


class Input(NamedTuple):
    baskets: Baskets
    summary: str
    """The report's line about it, if that is not about a basket file."""
    attributes: Mapping[str, range]
    classes: range


@click.command(
    "apriori",
    epilog=example(
        "c45py apriori --baskets data/baskets.txt --support 40% --confidence 70%",
        "c45py apriori -f data/labor-neg --class-rules",
    ),
)
@training_options
@click.option("--baskets", "basket_file", metavar="FILE", help="Read one basket a line instead; - is standard input.")
@click.option(
    "--separator",
    metavar="CHAR",
    callback=checked_separator,
    help="Between a basket's items: a character, `space` or `tab`.  [default: as found]",
)
@click.option(
    "--bins",
    type=click.IntRange(1, MOST_BINS),
    metavar="N",
    help="Intervals for a continuous attribute.  [default: 3; by entropy, as many as pay]",
)
@click.option(
    "--binning",
    type=click.Choice(["frequency", "width", "entropy"]),
    default="frequency",
    show_default=True,
    help="Equal frequency, equal width, or entropy against the class.",
)
@click.option("-s", "--support", type=Share(), help="The least share of the baskets: 40% or 0.4.")
@click.option("--min-count", type=COUNT, metavar="N", help="The least support, as a number of baskets.")
@click.option("-c", "--confidence", type=Share(), help="A rule's least confidence.  [default: 80%]")
@click.option("--min-lift", type=ExactNumber(), help="A rule's least lift.")
@click.option("--max-length", type=COUNT, metavar="N", help="The most items in an itemset or a whole rule.")
@click.option(
    "--itemsets",
    type=click.Choice([listing.value for listing in Listing]),
    help="List these frequent itemsets instead of rules.",
)
@click.option("--max-rhs", type=COUNT, default=1, show_default=True, metavar="N", help="The most items on the right.")
@click.option("--lhs", multiple=True, metavar="ITEMS", help="Allow only these items or attributes on the left.")
@click.option("--rhs", multiple=True, metavar="ITEMS", help="Allow only these items or attributes on the right.")
@click.option("--class-rules", is_flag=True, help="Find only rules with the class on the right.")
@click.option("--no-redundant", is_flag=True, help="Drop a rule if part of its left side is as confident.")
@click.option(
    "--sort",
    type=click.Choice(MEASURES),
    help="List the highest first.  [default: confidence or support, up to 10,000 rows]",
)
@click.option("--top", type=COUNT, metavar="N", help="List only the best N.")
@click.option(
    "--limit",
    type=click.IntRange(1, 10**15),
    default=DEFAULT_LIMIT,
    show_default=True,
    metavar="N",
    help="Refuse a job with more itemsets or rules than this.",
)
@click.option("-v", "--verbose", is_flag=True, help="Show Apriori's levels: joined, pruned and frequent.")
@format_option
@jobs_option
def command(
    source: Source,
    basket_file: str | None,
    separator: str | None,
    bins: int | None,
    binning: str,
    support: Fraction | None,
    min_count: int | None,
    confidence: Fraction | None,
    min_lift: Fraction | None,
    max_length: int | None,
    itemsets: str | None,
    max_rhs: int,
    lhs: tuple[str, ...],
    rhs: tuple[str, ...],
    class_rules: bool,
    no_redundant: bool,
    sort: str | None,
    top: int | None,
    limit: int,
    verbose: bool,
    output_format: str,
    jobs: int,
) -> None:
    """Find frequent itemsets and association rules.

    Each attribute=value of a case is an item. Given no support, the thresholds are lowered until they give
    ten rules, or --top.
    """
    _check_usage(click.get_current_context())
    search = Search(min_count or 0, Listing(itemsets or "all"), max_length or UNBOUNDED, limit, jobs)
    with progress_bar() as progress:
        if basket_file is None:
            read = _read_cases(source, binning, bins, class_rules, jobs, progress)
        else:
            read = Input(read_baskets(basket_file, separator, source.encoding), "", {}, range(0))
        rules = None
        if not itemsets:
            left, right = _sides(read, lhs, rhs, class_rules)
            rules = RuleSettings(Fraction(0), min_lift or Fraction(0), max_rhs, left, right, not no_redundant)
        result = mine(read.baskets, Request(search, rules, support, confidence, sort, top), progress)
        levels = _levels(result) if verbose else ""

    if output_format == "text":
        from c45py.report.itemsets import baskets_read, listing
        from c45py.report.layout import header

        echoes = [f"File stem <{source.stem}>" if basket_file is None else f"Basket file <{basket_file}>"]
        echoes += [f"{side} side from <{', '.join(items)}>" for side, items in (("Left", lhs), ("Right", rhs)) if items]
        echoes += ["The class on the right"] * class_rules
        summary = read.summary or baskets_read(read.baskets, display_name(basket_file or ""))
        sys.stdout.buffer.write(as_bytes(header("association rule finder", echoes) + summary + levels))
        chunks = listing(result)
    else:
        sys.stderr.write(levels)
        chunks = json_chunks(result) if output_format == "json" else csv_chunks(result)
        if result.automatic and output_format == "csv":
            from c45py.report.itemset_thresholds import as_options

            note(f"no support was given, so these are the best {result.top} at {as_options(result)}")
    sys.stdout.buffer.writelines(chunks)


def _check_usage(context: click.Context) -> None:
    given = {
        option.name: option.opts[-1]
        for option in context.command.params
        if context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
    }
    for name, others in CONFLICTS.items():
        for other in others:
            if name in given and other in given:
                raise click.UsageError(f"{given[other]} cannot go with {given[name]}.")
    if "separator" in given and "basket_file" not in given:
        raise click.UsageError("--separator needs --baskets.")
    if "itemsets" in given and context.params["sort"] not in (None, "count", "support"):
        raise click.UsageError(f"Itemsets have no {context.params['sort']}; --sort them by support.")


def _read_cases(
    source: Source, binning: str, bins: int | None, class_rules: bool, jobs: int, progress: ProgressObserver
) -> Input:
    from c45py.files.problem import load_problem
    from c45py.itemsets.items import baskets_of
    from c45py.report.layout import cases_read

    labelled = class_rules or binning == "entropy"
    cases = load_problem(source, jobs=jobs, note=note, progress=progress, labelled=labelled).training
    baskets, attributes = baskets_of(cases, binning, bins, jobs)
    return Input(baskets, cases_read(cases, source.data_file), attributes, attributes[cases.schema.class_name])


def _sides(
    read: Input, lhs: Sequence[str], rhs: Sequence[str], class_rules: bool
) -> tuple[frozenset[int] | None, frozenset[int] | None]:
    left = chosen_items("--lhs", lhs, read.baskets.names, read.attributes)
    right = chosen_items("--rhs", rhs, read.baskets.names, read.attributes)
    if not class_rules:
        return left, right
    if right is not None and not right.issubset(read.classes):
        raise InputError("--rhs: with --class-rules, it may name only classes")
    return left, right or frozenset(read.classes)


def _levels(result: Result) -> str:
    from c45py.itemsets.levels import apriori_levels
    from c45py.report.itemsets import levels_text

    return levels_text(apriori_levels(result.baskets, result.search), result.baskets, result.search.min_count)
