"""The report of a clustering."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from c45py.clusters.choice import Choice
from c45py.clusters.hierarchy.dendrogram import Dendrogram
from c45py.clusters.kmeans.lloyd import KMeansFit
from c45py.clusters.learn import Clustering, Membership
from c45py.clusters.mixture.em import MixtureFit
from c45py.clusters.profiles import (
    Distribution,
    Normal,
    Value,
    named_centre,
    named_component,
    named_point,
    named_shares,
    scaled_attributes,
)
from c45py.clusters.scores import adjusted_rand, class_matrix
from c45py.clusters.settings import METHODS, SCALES
from c45py.core.schema import Attribute, Kind
from c45py.core.spelling import mean_text
from c45py.core.text import counted
from c45py.report.dendrogram import dendrogram_text
from c45py.report.layout import count_matrix, table

CLUSTERS_ACROSS, COMPONENTS_ACROSS = 8, 4
LEAVES = 40  # of a dendrogram, by default
MOST_IN_MATRIX = 50
MOST_IN_FIVE_COLUMNS = 9999


def echoes(stem: str, clustering: Clustering) -> list[str]:
    settings = clustering.settings
    distance = settings.distance.title()
    measure = (
        f"{distance} distance, {SCALES[settings.scale]}" if clustering.space.matrix is None else "Distances as given"
    )
    lines = [f"File stem <{stem}>", f"Method: {METHODS[settings.method]}", measure]
    if settings.start:
        lines.append(f"Start from cases {', '.join(map(str, settings.start))}")
    if settings.height is not None:
        lines.append(f"Cut at height {settings.height:g}")
    return lines + [f"Seed {settings.seed}"] * bool(settings.seed)


def report(clustering: Clustering, leaves: int) -> Iterator[str]:
    """Everything between "Read n cases" and the describing tree."""
    model, training = clustering.model, clustering.training
    if clustering.choice:
        yield _choice(clustering.choice)
    if clustering.settings.verbose:
        yield from trace(clustering)
    if isinstance(model, Dendrogram):
        yield "\nDendrogram:\n\n" + dendrogram_text(model, training.labels, max(leaves, clustering.k), training.names)
    yield _summary(clustering)
    if clustering.space.matrix is None:
        yield "\nCentres:\n" + _centres([_centre(clustering, number) for number in range(clustering.k)])
    if isinstance(model, MixtureFit):
        yield _components(clustering, model)
    yield _evaluation("training", training, clustering.k)
    if clustering.test:
        yield _evaluation("test", clustering.test, clustering.k)


def trace(clustering: Clustering) -> Iterator[str]:
    """The iterations of the run that gave the result."""
    model = clustering.model
    if isinstance(model, MixtureFit):
        steps = enumerate(pairwise(model.log_likelihoods), 1)
        rows = [(str(number), f"{after:.4f}", f"{after - before:.4f}") for number, (before, after) in steps]
        yield "\n" + table(("Iteration", "Log-likelihood", "Gain"), rows, ">>>")
    for number, step in enumerate(model.trace if isinstance(model, KMeansFit) else [], 1):
        moved = f"{counted(step.moved, 'case')} {'moved' if number > 1 else 'placed'}"
        yield f"\nIteration {number}: {moved}, error {step.error:.6g}\n"
        if step.labels is not None:
            yield "\n"
            for cluster in range(clustering.k):
                members = np.flatnonzero(step.labels == cluster) + 1
                yield f"\t({cluster + 1}): {' '.join(map(str, members))}\n"
        space, schema = clustering.space, clustering.training.cases.schema
        centres = [
            centre_texts(named_point(point, space, schema), scaled_attributes(space, schema)) for point in step.centres
        ]
        yield _centres(centres, ["(cases)", *map(str, step.sizes)])


def _choice(choice: Choice) -> str:
    name, shape = ("BIC", ".1f") if choice.criterion == "bic" else ("Silhouette", ".3f")
    rows = [(str(k), format(score, shape), "<<" * (k == choice.best)) for k, score in choice.scores.items()]
    return f"\nChoice of k, on {choice.cases} cases:\n\n" + table(("k", name, ""), rows, ">><")


def _summary(clustering: Clustering) -> str:
    model, total = clustering.model, clustering.space.size
    names = [*(f"({number + 1})" for number in range(clustering.k)), "all"]
    sizes, widths = [*clustering.sizes, total], [*clustering.silhouettes, clustering.silhouette]
    columns = {"Cluster": names, "Cases": list(map(str, sizes)), "Share": [f"{size / total:.1%}" for size in sizes]}
    if (errors := clustering.errors) is not None:
        heading = "Absolute error" if clustering.settings.manhattan else "Squared error"
        columns[heading] = [f"{error:.6g}" for error in (*errors, errors.sum())]
    columns["Silhouette"] = [f"{width:.3f}" if width == width else "?" for width in widths]
    title = counted(clustering.k, "cluster")
    if not isinstance(model, Dendrogram):
        title += f", after {counted(model.iterations, 'iteration')}"
    text = f"\n{title}:\n\n" + table(list(columns), zip(*columns.values(), strict=True), ">" * len(columns))
    if clustering.silhouette_cases < total:
        text += f"\n\tSilhouettes are from a sample of {clustering.silhouette_cases} cases.\n"
    return text


def _centre(clustering: Clustering, number: int) -> dict[str, str]:
    schema = clustering.training.cases.schema
    centre, shares = named_centre(clustering.centres[number], schema), named_shares(clustering.shares[number], schema)
    return centre_texts(centre, schema.attributes) | {
        name: f"{centre[name]} ({share:.0%})" for name, share in shares.items()
    }


def _centres(centres: Sequence[Mapping[str, str]], *first_rows: Sequence[str]) -> str:
    rows = [[name, *(centre[name] for centre in centres)] for name in centres[0]]
    return _by_cluster([*first_rows, *rows], CLUSTERS_ACROSS)


def centre_texts(centre: Mapping[str, Value], attributes: Iterable[Attribute]) -> dict[str, str]:
    values = ((each, centre[each.name]) for each in attributes if each.name in centre and each.kind is not Kind.IGNORED)
    return {
        each.name: mean_text(value, each) if isinstance(value, float) else "?" if value is None else value
        for each, value in values
    }


def _components(clustering: Clustering, fit: MixtureFit) -> str:
    schema = clustering.training.cases.schema
    components = [named_component(fit.mixture, number, clustering.space, schema) for number in range(clustering.k)]
    rows = [["(weight)", *(f"{weight:.3f}" for weight in fit.mixture.weights)]]
    attributes = {each.name: each for each in scaled_attributes(clustering.space, schema)}
    rows += [
        [name, *(_distribution(component[name], attributes[name]) for component in components)]
        for name in components[0]
    ]
    ranks = " of percentile ranks" * bool(clustering.space.ranks)
    title = f"\nMixture{ranks}, with log-likelihood {fit.log_likelihood:.2f} and BIC {fit.bic:.1f}:\n"
    return title + _by_cluster(rows, COMPONENTS_ACROSS)


def _distribution(distribution: Distribution, attribute: Attribute) -> str:
    if isinstance(distribution, Normal):
        deviation = mean_text(float(f"{distribution.deviation:.3g}"), replace(attribute, date_format="", origin=0.0))
        unit = "" if not attribute.date_format else " days" if attribute.type_name == "date" else " s"
        return f"{mean_text(distribution.mean, attribute)} +/- {deviation}{unit}"
    likeliest = max(distribution, key=distribution.__getitem__)
    return f"{likeliest} ({distribution[likeliest]:.0%})"


def _by_cluster(rows: Sequence[Sequence[str]], across: int) -> str:
    """Rows of a name and a cell for each cluster, in tables that fit a screen."""
    text = ""
    for first in range(1, len(rows[0]), across):
        numbers = range(first, min(first + across, len(rows[0])))
        cells = ([row[0], *row[first : numbers.stop]] for row in rows)
        text += "\n" + table(["Attribute", *(f"({n})" for n in numbers)], cells, "<" + ">" * len(numbers))
    return text


def _evaluation(data: str, members: Membership, k: int) -> str:
    classes = members.cases.schema.classes
    title = f"\nEvaluation on {data} data ({len(members.cases)} items):\n"
    counts, rows, agreement = np.bincount(members.labels, minlength=k)[None], ["all cases"], ""
    if (matrix := class_matrix(members.cases, members.labels, k)).any():
        agreement = f"\tAdjusted Rand index {adjusted_rand(matrix):.3f}\n"
        if len(classes) <= MOST_IN_MATRIX:
            counts, rows = matrix, [f"class {name}" for name in classes]
    elif data == "training":
        return ""
    columns = [f"({number + 1})" for number in range(k)]
    if k > MOST_IN_MATRIX:
        return f"{title}\n{agreement}"
    if counts.max() <= MOST_IN_FIVE_COLUMNS:
        return title + count_matrix(counts, columns, "<-clustered as", rows).removeprefix("\n") + agreement
    cells = ([*(str(count or "") for count in row), name] for row, name in zip(counts.tolist(), rows, strict=True))
    return f"{title}\n{table([*columns, '<-clustered as'], cells, '>' * k + '<')}\n{agreement}"
