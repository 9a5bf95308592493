"""The options of `c45py cluster`: its settings, and the results to write."""

from math import inf
from typing import NamedTuple

import click

from c45py.cli.options import Decorator, as_usage, flags, given_names, together
from c45py.cli.paths import OUTPUT_FILE
from c45py.cli.pictures import plot_option
from c45py.clusters.settings import HIERARCHIES, ClusterSettings
from c45py.core.options import Option
from c45py.files.source import Source
from c45py.report.clusters import LEAVES


class Outputs(NamedTuple):
    """The files asked for."""

    labels: str | None
    test_labels: str | None
    newick: str | None
    linkage: str | None
    save: str | None
    plot: str | None


def _file(flag: str, text: str) -> Decorator:
    return click.option(flag, type=OUTPUT_FILE, metavar="FILE", help=text)


cluster_options = together(
    flags(each._replace(name="clusters") if each.name == "k" else each for each in ClusterSettings.options()),
    click.option("--describe", is_flag=True, help="Explain the clusters by a C4.5 tree."),
    click.option(
        "--keep",
        multiple=True,
        metavar="COLUMNS",
        help="Copy these columns to CSV or JSON; the first names a dendrogram's leaves.",
    ),
    flags([Option("leaves", LEAVES, "The most tips that a dendrogram shows.", range=(2, inf))]),
    _file("--labels", "Write each case's cluster number, one a line."),
    _file("--test-labels", "The same for the test cases."),
    _file("--newick", "Write a hierarchy in Newick format."),
    _file("--linkage", "Write a hierarchy as SciPy's linkage matrix."),
    _file("--save", "Write a model file, for predict --model and export --model."),
    plot_option("the dendrogram or the clusters"),
)


def check_usage(context: click.Context, source: Source, settings: ClusterSettings, outputs: Outputs) -> None:
    given = given_names(context)
    with as_usage():
        settings.check(given)
    if "describe" in given and context.params["output_format"] == "csv":
        raise click.UsageError("--describe cannot go with --format csv.")
    if "keep" in given and context.params["output_format"] == "text" and settings.method not in HIERARCHIES:
        raise click.UsageError("--keep needs --format csv or json, or a hierarchy whose leaves it can name.")
    if "-" in outputs:
        raise click.UsageError("standard output has the report; name a file, or give /dev/stdout to have both there.")
    if outputs.test_labels and not source.unseen:
        raise click.UsageError("--test-labels needs -u or --test.")
