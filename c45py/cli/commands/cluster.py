"""`c45py cluster`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import click

from c45py.cli.commands.cluster_options import Outputs, check_usage, cluster_options
from c45py.cli.console import note, remark, running
from c45py.cli.options import example, format_option, jobs_option
from c45py.cli.pictures import picture_format
from c45py.cli.results import print_result
from c45py.cli.source import source_options
from c45py.clusters.hierarchy.dendrogram import Dendrogram
from c45py.clusters.learn import Clustering, learn_clusters, learn_hierarchy
from c45py.clusters.settings import ClusterSettings
from c45py.core.errors import InputError
from c45py.core.run import Run
from c45py.core.schema import Kind
from c45py.core.text import require_utf8
from c45py.export.clusters import csv_chunks, csv_fields, json_chunks, label_chunks, linkage_chunks, newick_chunks
from c45py.export.spreadsheet import check_kept
from c45py.files.atomic import write_files
from c45py.files.source import Source
from c45py.files.unlabelled import load_distances, load_unlabelled
from c45py.report.clusters import echoes, report, trace
from c45py.report.layout import cases_read, header

# A leaf of the describing tree speaks for at least this share of an average cluster, so that it stays short.
LEAF_SHARE = 0.02


@click.command(
    "cluster",
    epilog=example(
        "c45py cluster -f data/iris -k 3 -u --describe",
        "c45py cluster -f data/labor-neg --method ward --labels labor.labels",
    ),
)
@source_options
@cluster_options
@format_option("json", "csv")
@jobs_option
def command(
    source: Source,
    clusters: int | None,
    keep: tuple[str, ...],
    describe: bool,
    leaves: int,
    output_format: str,
    jobs: int,
    **options: Any,
) -> None:
    """Group cases by k-means, a hierarchy or a mixture.

    Attributes may be continuous or nominal, and values unknown. The class takes no part: it is only set
    against the clusters in the report.
    """
    outputs = Outputs(*(options.pop(field) for field in Outputs._fields))
    settings = ClusterSettings(k=clusters, **options)
    check_usage(click.get_current_context(), source, settings, outputs)

    with running(jobs) as run:
        clustering = _learned(source, settings, keep, run)
        description = _description(clustering, run) if describe else None
    if output_format == "csv":
        check_kept(clustering.training.kept, csv_fields(clustering))
    for doubt in clustering.doubts():
        note(doubt)
    write_files(_contents(clustering, outputs, Path(source.stem).name, leaves))

    if output_format == "text":
        if settings.distances:
            read = f"\nRead the distances between {clustering.space.size} cases from {source.stem}\n"
        else:
            read = cases_read(clustering.training.cases, source.data_file)
        opening = header("cluster finder", echoes(source.stem, clustering)) + read
        print_result(chain([opening], report(clustering, leaves), [description or ""]))
        return
    for step in trace(clustering) if settings.verbose else ():
        remark(step)
    chunks = json_chunks(clustering, description) if output_format == "json" else csv_chunks(clustering)
    print_result(chunks, output_format)


def _learned(source: Source, settings: ClusterSettings, keep: Sequence[str], run: Run) -> Clustering:
    if settings.distances:
        learn = partial(learn_hierarchy, *load_distances(source, run), settings)
    else:
        (training, test), kept = load_unlabelled(source, run, keep)
        learn = partial(learn_clusters, training, settings, test, kept=kept)
    try:
        return learn(run.jobs, run.progress)
    except InputError as error:
        raise InputError(f"{source.stem if settings.distances else source.data_file}: {error.message}") from None


def _description(clustering: Clustering, run: Run) -> str:
    """A C4.5 tree that takes the clusters for classes."""
    from c45py.learners.registry import fit
    from c45py.learners.tree import C45Tree
    from c45py.report.models import model_text
    from c45py.validation.scores import count_errors

    cases, labels = clustering.training.cases, clustering.training.labels
    classes = tuple(f"cluster {number + 1}" for number in range(clustering.k))
    cases = replace(cases, schema=replace(cases.schema, classes=classes, release8=False), labels=labels)
    model = fit(C45Tree(min_cases=max(1, round(LEAF_SHARE * len(cases) / clustering.k))), cases, run)
    agreed = len(cases) - count_errors(model, cases, run).errors
    title = f"\nDescription, right for {agreed} of {len(cases)} cases ({agreed / len(cases):.1%}):\n\n"
    return title + "".join(model_text(model))


def _contents(clustering: Clustering, outputs: Outputs, name: str, leaves: int) -> dict[str, Iterable[bytes]]:
    contents: dict[str, Iterable[bytes]] = {}
    for path, members in ((outputs.labels, clustering.training), (outputs.test_labels, clustering.test)):
        if path and members:
            contents[path] = label_chunks(members.labels, clustering.k)
    if outputs.newick and isinstance(clustering.model, Dendrogram):
        contents[outputs.newick] = newick_chunks(clustering.model, clustering.training.names)
    if outputs.linkage and isinstance(clustering.model, Dendrogram):
        contents[outputs.linkage] = linkage_chunks(clustering.model)
    if outputs.save:
        from c45py.files.saved.model_file import model_bytes

        contents[outputs.save] = [model_bytes(clustering.predictor())]
    if outputs.plot:
        from c45py.export.cluster_plots import plot

        attributes = clustering.training.cases.schema.attributes
        is_hierarchy = isinstance(clustering.model, Dendrogram)
        axes = (text for each in attributes if each.kind is not Kind.IGNORED for text in (each.name, *each.values))
        require_utf8(clustering.training.names if is_hierarchy else axes, "a picture")
        contents[outputs.plot] = [plot(clustering, name, picture_format(outputs.plot), leaves)]
    return contents
