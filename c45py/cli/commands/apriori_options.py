"""The options of `c45py apriori`, and which of them go together."""

from fractions import Fraction
from typing import NamedTuple

import click

from c45py.cli.commands.apriori_values import ExactNumber, Positive, Share
from c45py.cli.options import Decorator, format_option, given_options, jobs_option, together
from c45py.cli.paths import INPUT_FILE
from c45py.files.source import is_table
from c45py.itemsets.rows import MEASURES
from c45py.itemsets.settings import Listing

MOST_BINS = 1000
# An option, and those that make no sense beside it.
CONFLICTS = {
    "basket_file": (
        "stem",
        "target",
        "nominal",
        "continuous",
        "ignore",
        "unknown",
        "decimal",
        "bins",
        "binning",
        "class_rules",
    ),
    "support": ("min_count",),
    "itemsets": ("confidence", "min_lift", "max_rhs", "lhs", "rhs", "class_rules", "no_redundant"),
}


class Options(NamedTuple):
    basket_file: str | None
    bins: int | None
    binning: str
    support: Fraction | None
    min_count: int | None
    confidence: Fraction | None
    min_lift: Fraction | None
    max_length: int | None
    itemsets: str | None
    max_rhs: int
    lhs: tuple[str, ...]
    rhs: tuple[str, ...]
    class_rules: bool
    no_redundant: bool
    sort: str | None
    top: int | None
    limit: int
    verbose: bool
    output_format: str
    jobs: int


def _count(flag: str, text: str, default: int | None = None) -> Decorator:
    return click.option(flag, type=Positive(min=1), default=default, show_default=True, metavar="N", help=text)


apriori_options = together(
    click.option(
        "--baskets",
        "basket_file",
        type=INPUT_FILE,
        metavar="FILE",
        help="Read one basket a line instead; - is standard input.",
    ),
    click.option(
        "--bins",
        type=click.IntRange(1, MOST_BINS),
        metavar="N",
        help="Intervals for a continuous attribute.  [default: 3; by entropy, as many as pay]",
    ),
    click.option(
        "--binning",
        type=click.Choice(["frequency", "width", "entropy"]),
        default="frequency",
        show_default=True,
        help="Equal frequency, equal width, or entropy against the class.",
    ),
    click.option("-s", "--support", type=Share(), help="The least share of the baskets: 40% or 0.4."),
    _count("--min-count", "The least support, as a number of baskets."),
    click.option("-c", "--confidence", type=Share(), help="A rule's least confidence.  [default: 80%]"),
    click.option("--min-lift", type=ExactNumber(), help="A rule's least lift."),
    _count("--max-length", "The most items in an itemset or a whole rule."),
    click.option(
        "--itemsets",
        type=click.Choice([listing.value for listing in Listing]),
        help="List these frequent itemsets instead of rules.",
    ),
    _count("--max-rhs", "The most items on the right.", default=1),
    click.option("--lhs", multiple=True, metavar="ITEMS", help="Allow only these items or attributes on the left."),
    click.option("--rhs", multiple=True, metavar="ITEMS", help="Allow only these items or attributes on the right."),
    click.option("--class-rules", is_flag=True, help="Find only rules with the class on the right."),
    click.option("--no-redundant", is_flag=True, help="Drop a rule if part of its left side is as confident."),
    click.option(
        "--sort",
        type=click.Choice(MEASURES),
        help="List the highest first.  [default: confidence or support, up to 10,000 rows]",
    ),
    _count("--top", "List only the best N."),
    _count("--limit", "Refuse more itemsets or rules than this.  [default: 50 million; closed or maximal, 20 million]"),
    click.option("-v", "--verbose", is_flag=True, help="Show Apriori's levels: joined, pruned and frequent."),
    format_option("json", "csv"),
    jobs_option,
)


def check_usage(context: click.Context) -> None:
    given = given_options(context)
    for name, others in CONFLICTS.items():
        for other in others:
            if name in given and other in given:
                raise click.UsageError(f"{given[other]} cannot go with {given[name]}.")
    if "separator" in given and "basket_file" not in given and not is_table(context.params["stem"]):
        raise click.UsageError("--separator needs --baskets or a table.")
    if "itemsets" in given and context.params["sort"] not in (None, "count", "support"):
        raise click.UsageError(f"Itemsets have no {context.params['sort']}; --sort them by support.")
