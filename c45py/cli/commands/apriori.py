"""`c45py apriori`. A basket file is mined to CSV or JSON without NumPy, so other imports wait until needed."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import click

from c45py.cli.commands.apriori_options import Options, apriori_options, check_usage
from c45py.cli.commands.apriori_values import chosen_items
from c45py.cli.console import note, remark, running
from c45py.cli.options import example
from c45py.cli.results import print_result
from c45py.cli.source import training_options
from c45py.core.baskets import Baskets
from c45py.core.buffers import Buffer
from c45py.core.errors import InputError
from c45py.core.run import Run
from c45py.core.text import as_bytes
from c45py.export.itemsets import csv_chunks, json_chunks
from c45py.files.baskets import read_baskets
from c45py.files.source import Source, display_name
from c45py.itemsets.result import MiningResult, Request, mine
from c45py.itemsets.settings import DEFAULT_LIMIT, HELD_LIMIT, UNBOUNDED, AssociationSettings, ItemsetSearch, Listing
from c45py.report.itemsets.wording import as_options, baskets_read


class Input(NamedTuple):
    baskets: Baskets
    echo: str
    summary: str
    attributes: Mapping[str, range]
    """The items of each attribute, and of the class."""
    classes: range


@click.command(
    "apriori",
    epilog=example(
        "c45py apriori --baskets data/baskets.txt --support 40% --confidence 70%",
        "c45py apriori -f data/labor-neg --class-rules",
    ),
)
@training_options
@apriori_options
def command(source: Source, **values: Any) -> None:
    """Find frequent itemsets and association rules.

    Each attribute=value of a case is an item. Given no support, the thresholds are lowered until they give
    ten rules, or --top.
    """
    check_usage(click.get_current_context())
    options = Options(**values)
    with running(options.jobs) as run:
        read = _read(source, options, run)
        result = mine(read.baskets, _request(read, options), run.progress)
        levels = _levels(result) if options.verbose else ""
    if options.output_format == "text":
        print_result(_report(read, options, levels, result))
        return
    remark(levels)
    if result.automatic and options.output_format == "csv":
        note(f"no support was given, so these are the best {result.top} at {as_options(result)}")
    print_result(csv_chunks(result) if options.output_format == "csv" else json_chunks(result), options.output_format)


def _read(source: Source, options: Options, run: Run) -> Input:
    if (path := options.basket_file) is not None:
        baskets = read_baskets(path, source.options.separator, source.options.encoding)
        return Input(baskets, f"Basket file <{path}>", baskets_read(baskets, display_name(path)), {}, range(0))

    from c45py.files.problem import load_problem
    from c45py.itemsets.items import baskets_of
    from c45py.report.layout import cases_read

    labelled = options.class_rules or options.binning == "entropy"
    cases = load_problem(source, run, labelled=labelled).training
    baskets, attributes, classes = baskets_of(cases, options.binning, options.bins, options.jobs)
    return Input(baskets, f"File stem <{source.stem}>", cases_read(cases, source.data_file), attributes, classes)


def _request(read: Input, options: Options) -> Request:
    listing = Listing(options.itemsets or "all")
    limit = options.limit or (DEFAULT_LIMIT if listing is Listing.ALL else HELD_LIMIT)
    search = ItemsetSearch(options.min_count or 0, listing, options.max_length or UNBOUNDED, limit, options.jobs)
    rules = None if options.itemsets else _rule_settings(read, options)
    return Request(search, rules, options.support, options.confidence, options.sort, options.top)


def _rule_settings(read: Input, options: Options) -> AssociationSettings:
    lhs = chosen_items("--lhs", options.lhs, read.baskets.names, read.attributes)
    rhs = chosen_items("--rhs", options.rhs, read.baskets.names, read.attributes)
    if options.class_rules:
        if rhs is not None and not rhs.issubset(read.classes):
            raise InputError("--rhs: with --class-rules, it may name only classes")
        rhs = rhs or frozenset(read.classes)
    lift = options.min_lift or Fraction(0)
    return AssociationSettings(
        lift=lift, max_rhs=options.max_rhs, lhs=lhs, rhs=rhs, keep_redundant=not options.no_redundant
    )


def _levels(result: MiningResult) -> str:
    from c45py.itemsets.levels import apriori_levels
    from c45py.report.itemsets.listing import levels_text

    return levels_text(apriori_levels(result.baskets, result.search), result.baskets, result.search.min_count)


def _report(read: Input, options: Options, levels: str, result: MiningResult) -> Iterator[bytes | Buffer]:
    from c45py.report.itemsets.listing import listing
    from c45py.report.layout import header

    sides = {"Left": options.lhs, "Right": options.rhs}
    echoes = [read.echo, *(f"{side} side from <{', '.join(items)}>" for side, items in sides.items() if items)]
    echoes += ["The class on the right"] * options.class_rules
    yield as_bytes(header("association rule finder", echoes) + read.summary + levels)
    yield from listing(result)
