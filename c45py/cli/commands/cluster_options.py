"""The options of `c45py cluster`, and which of them go together."""

from typing import NamedTuple

import click

from c45py.cli.options import Decorator, NumberRange, given_options, together
from c45py.cli.paths import OUTPUT_FILE
from c45py.cli.pictures import plot_option
from c45py.clusters.settings import HIERARCHIES, METHODS, SCALES, ClusterSettings
from c45py.core.errors import InputError, with_flags
from c45py.files.source import Source
from c45py.report.clusters import LEAVES

DEFAULTS = ClusterSettings()


class Outputs(NamedTuple):
    """The files asked for."""

    labels: str | None
    test_labels: str | None
    newick: str | None
    linkage: str | None
    save: str | None
    plot: str | None


def _count_or_auto(ctx: click.Context, param: click.Parameter, text: str) -> int | None:
    if text == "auto":
        return None
    if not (text.isdecimal() and int(text)):
        raise click.BadParameter(f"{text!r} is neither a number from 1 up nor 'auto'.")
    return int(text)


def _case_numbers(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[int, ...]:
    if text is None:
        return ()
    return tuple(click.IntRange(1)(word, param, ctx) - 1 for word in text.split(","))


def _either(flag: str, name: str, default: str, other: str, true: str, text: str) -> Decorator:
    """A choice of two words, which the command gets as whether it was `true`."""
    kind = click.Choice([default, other])
    return click.option(
        flag, name, type=kind, default=default, show_default=True, callback=lambda _, __, word: word == true, help=text
    )


def _count(flag: str, least: int, default: int, text: str) -> Decorator:
    return click.option(flag, type=click.IntRange(least), default=default, show_default=True, metavar="N", help=text)


def _file(flag: str, text: str) -> Decorator:
    return click.option(flag, type=OUTPUT_FILE, metavar="FILE", help=text)


cluster_options = together(
    click.option(
        "--method",
        type=click.Choice(list(METHODS)),
        help="k-means, one of five hierarchies, or a mixture.  [default: kmeans; with --distances, average]",
    ),
    click.option(
        "-k",
        "--clusters",
        "k",
        default="auto",
        show_default=True,
        metavar="N",
        callback=_count_or_auto,
        help="How many clusters; auto chooses by silhouette, or for a mixture by BIC.",
    ),
    _count("--max-k", 2, DEFAULTS.max_k, "The most clusters that -k auto tries."),
    click.option("--height", type=NumberRange(0), metavar="H", help="Cut a hierarchy at this height."),
    _either("--distance", "manhattan", "euclidean", "manhattan", "manhattan", "How differences add up."),
    click.option(
        "--scale",
        type=click.Choice(list(SCALES)),
        default=DEFAULTS.scale,
        show_default=True,
        help="Give attributes an equal spread, or range; rank tames skewed amounts.",
    ),
    click.option("--distances", is_flag=True, help="The table holds the distances between the cases, for a hierarchy."),
    _count("--seed", 0, DEFAULTS.seed, "Seeds the starts and the samples."),
    _count("--restarts", 1, DEFAULTS.restarts, "How many starts k-means or EM tries."),
    click.option("--start", metavar="CASES", callback=_case_numbers, help="Start from these cases, such as 1,4,7."),
    _count("--iterations", 1, DEFAULTS.iterations, "The most iterations of one run."),
    click.option(
        "--tolerance",
        type=NumberRange(0),
        metavar="GAIN",
        help="Stop EM when the log-likelihood gains less a case.  [default: 1e-6; above 5000 cases 1e-4]",
    ),
    click.option("-v", "--verbose", "traced", is_flag=True, help="Show each iteration."),
    click.option("--describe", is_flag=True, help="Explain the clusters by a C4.5 tree."),
    click.option(
        "--keep",
        multiple=True,
        metavar="COLUMNS",
        help="Copy these columns to CSV or JSON; the first names a dendrogram's leaves.",
    ),
    _count("--leaves", 2, LEAVES, "The most tips that a dendrogram shows."),
    _file("--labels", "Write each case's cluster number, one a line."),
    _file("--test-labels", "The same for the test cases."),
    _file("--newick", "Write a hierarchy in Newick format."),
    _file("--linkage", "Write a hierarchy as SciPy's linkage matrix."),
    _file("--save", "Write a model file, for predict --model and export --model."),
    plot_option("the dendrogram or the clusters"),
)


def check_usage(context: click.Context, source: Source, settings: ClusterSettings, outputs: Outputs) -> None:
    given = {flag.removeprefix("--").replace("-", "_") for flag in given_options(context).values()}
    try:
        settings.check(given)
    except InputError as error:
        raise click.UsageError(with_flags(error.message) + ".") from None
    if "describe" in given and context.params["output_format"] == "csv":
        raise click.UsageError("--describe cannot go with --format csv.")
    if "keep" in given and context.params["output_format"] == "text" and settings.method not in HIERARCHIES:
        raise click.UsageError("--keep needs --format csv or json, or a hierarchy whose leaves it can name.")
    if "-" in outputs:
        raise click.UsageError("standard output has the report; name a file, or give /dev/stdout to have both there.")
    if outputs.test_labels and not source.unseen:
        raise click.UsageError("--test-labels needs -u or --test.")
