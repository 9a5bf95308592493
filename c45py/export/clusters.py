"""A clustering for programs: labels, CSV, JSON, Newick and SciPy's linkage matrix."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from c45py.clusters.hierarchy.dendrogram import Dendrogram
from c45py.clusters.learn import Clustering, Membership
from c45py.clusters.mixture.em import MixtureFit
from c45py.clusters.profiles import Normal, named_centre, named_component, named_shares
from c45py.clusters.scores import adjusted_rand, class_matrix
from c45py.core.arrays import IntArray
from c45py.core.text import as_bytes
from c45py.core.workers import spans
from c45py.export.spreadsheet import csv_cell
from c45py.export.wording import printable
from c45py.report.clusters import centre_texts

CASES_PER_CHUNK = 1 << 16
DECIMALS = 6  # of a probability


def label_chunks(labels: IntArray, k: int) -> Iterator[bytes]:
    """A cluster number, from 1, on each line."""
    lines = np.array([b"%d\n" % number for number in range(1, k + 1)])
    for start, stop in spans(len(labels), CASES_PER_CHUNK):
        yield lines.take(labels[start:stop]).tobytes().translate(None, b"\0")


def csv_fields(clustering: Clustering) -> list[str]:
    """Those that follow the kept columns."""
    shares = clustering.k if isinstance(clustering.model, MixtureFit) else 0
    return ["data", "case", "class", "cluster", *(f"p_{number + 1}" for number in range(shares))]


def csv_chunks(clustering: Clustering) -> Iterator[bytes]:
    """A row for each case."""
    yield as_bytes(",".join([*map(csv_cell, clustering.training.kept), *csv_fields(clustering)]) + "\n")
    for name, (cases, labels, probabilities, kept) in _memberships(clustering).items():
        shares = "" if probabilities is None else f",%.{DECIMALS}f" * clustering.k
        row = "%s," * len(kept) + f"{name},%d,%s,%d{shares}\n"
        classes = np.array([*map(csv_cell, cases.schema.classes), ""], object)  # NO_LABEL is the last
        for start, stop in spans(len(cases), CASES_PER_CHUNK):
            columns: list[Any] = [map(csv_cell, column[start:stop]) for column in kept.values()]
            columns += [
                range(start + 1, stop + 1),
                classes[cases.labels[start:stop]],
                (labels[start:stop] + 1).tolist(),
            ]
            columns += [] if probabilities is None else probabilities[start:stop].T.tolist()
            yield as_bytes("".join(map(row.__mod__, zip(*columns, strict=True))))


def json_chunks(clustering: Clustering, description: str | None) -> Iterator[bytes]:
    import json

    settings, model, choice = clustering.settings, clustering.model, clustering.choice
    document: dict[str, Any] = {
        "method": settings.method,
        "distance": settings.distance,
        "scale": settings.scale,
        "k": clustering.k,
        "error": None if clustering.errors is None else clustering.errors.sum(),
        "silhouette": clustering.silhouette,
        "silhouette_cases": clustering.silhouette_cases,
    }
    if clustering.space.matrix is not None:
        document |= {"distance": "given", "scale": "none"}
    if not isinstance(model, Dendrogram):
        document |= {"iterations": model.iterations, "converged": model.converged}
    if isinstance(model, MixtureFit):
        document |= {"log_likelihood": model.log_likelihood, "bic": model.bic}
    if choice:
        scores = [{"k": k, "score": score} for k, score in choice.scores.items()]
        document["choice"] = {"criterion": choice.criterion, "cases": choice.cases, "scores": scores}
    document["clusters"] = [_cluster(clustering, number) for number in range(clustering.k)]
    if description is not None:
        document["description"] = description
    document |= {name: _members(members, clustering.k) for name, members in _memberships(clustering).items()}
    yield json.dumps(document, allow_nan=False).encode() + b"\n"


def _memberships(clustering: Clustering) -> dict[str, Membership]:
    return {"training": clustering.training} | ({"test": clustering.test} if clustering.test else {})


def _cluster(clustering: Clustering, number: int) -> dict[str, Any]:
    schema, width = clustering.training.cases.schema, clustering.silhouettes[number]
    cluster = {
        "cluster": number + 1,
        "size": int(clustering.sizes[number]),
        "error": None if clustering.errors is None else clustering.errors[number],
        "silhouette": width if width == width else None,
        "centre": named_centre(clustering.centres[number], schema),
        "shares": named_shares(clustering.shares[number], schema),
    }
    if formed := [attribute for attribute in schema.attributes if attribute.has_form]:
        cluster["centre_text"] = centre_texts(named_centre(clustering.centres[number], schema), formed)
    if isinstance(clustering.model, MixtureFit):
        mixture = clustering.model.mixture
        component = named_component(mixture, number, clustering.space, schema)
        cluster["weight"] = mixture.weights[number]
        cluster["distributions"] = {
            name: each._asdict() if isinstance(each, Normal) else {"shares": each} for name, each in component.items()
        }
    return cluster


def _members(members: Membership, k: int) -> dict[str, Any]:
    about: dict[str, Any] = {"cases": len(members.cases)}
    if (matrix := class_matrix(members.cases, members.labels, k)).any():
        about["classes"] = dict(zip(members.cases.schema.classes, matrix.tolist(), strict=True))
        about["adjusted_rand_index"] = adjusted_rand(matrix)
    about["labels"] = (members.labels + 1).tolist()
    if members.kept:
        about["columns"] = dict(members.kept)
    if members.probabilities is not None:
        about["probabilities"] = members.probabilities.round(DECIMALS).tolist()
    return about


def linkage_chunks(dendrogram: Dendrogram) -> Iterator[bytes]:
    """For `numpy.loadtxt`: each join's two nodes, its height and its number of cases."""
    sizes = dendrogram.sizes[dendrogram.cases :]
    for row in zip(*dendrogram.children.T.tolist(), dendrogram.heights.tolist(), sizes.tolist(), strict=True):
        yield b"%d %d %.9g %d\n" % row


def newick_chunks(dendrogram: Dendrogram, names: Sequence[str]) -> Iterator[bytes]:
    """Leaves are the cases' names or numbers, and a branch is as long as the difference in height between its ends."""
    waiting: list[int | bytes] = [b";\n", 2 * dendrogram.cases - 2]
    while waiting:
        item = waiting.pop()
        if isinstance(item, bytes):
            yield item
        elif item < dendrogram.cases:
            yield as_bytes(_newick_label(names[item] if names and names[item] else str(item + 1)))
        else:
            left, right = dendrogram.branches(item)
            rises = [dendrogram.height(item) - dendrogram.height(branch) for branch in (left, right)]
            waiting += [b":%.9g)" % rises[1], right, b":%.9g," % rises[0], left, b"("]


def _newick_label(name: str) -> str:
    """Outside quotes an underscore stands for a blank."""
    return name if re.fullmatch(r"[A-Za-z0-9.-]+", name) else "'" + printable(name).replace("'", "''") + "'"
