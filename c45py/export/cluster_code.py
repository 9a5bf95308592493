"""k-means as a SQL query or a Python function that gives each case the cluster that `predict` gives it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from c45py.clusters.model import TIE, ClusterModel
from c45py.clusters.scaling import Ranks
from c45py.clusters.settings import METHODS
from c45py.core.errors import InputError
from c45py.export import python
from c45py.export.matching import Matcher
from c45py.export.sql_cells import cleaned_rows
from c45py.export.sql_syntax import constants, double, folded, identifier, literal, single
from c45py.export.wording import printable
from c45py.files.cells import UNKNOWN_MARKS

# As a float32. The square of a far smaller double would underflow, which is an error in PostgreSQL.
ROUNDS_TO_ZERO = 2.0**-150

NEAREST_CENTRE = """
    def percentile(value, quantiles):
        for (low, below), (high, above) in zip(quantiles, quantiles[1:]):
            if value <= high:
                return single(below + (above - below) * max(value - low, 0) / (high - low))
        return single(quantiles[-1][1])

    separations = [0.0] * {k}
    for name, origin, unit, quantiles, centres in continuous:
        value = number(name)
        if value == value:
            value = ((percentile(value, quantiles) if quantiles else value) - origin) / unit
            separations = [total + abs(value - centre) ** {power} for total, centre in zip(separations, centres)]
    for name, mismatch, values, centres in nominal:
        value = text(name)
        if value in values:
            separations = [total + mismatch * (value != centre) for total, centre in zip(separations, centres)]
    # Of centres that are equally near but for rounding, the first counts.
    return next(cluster for cluster, total in enumerate(separations, 1) if total <= {tie!r} * min(separations))
"""


def cluster_python(model: ClusterModel) -> Iterator[str]:
    _check_method(model)
    matcher, metric = Matcher(model.schema, model.tested), model.space.metric
    ranks = {each.attribute: _pairs(each) for each in model.space.ranks}
    continuous, nominal = [], []
    for j, number in enumerate(metric.attributes.tolist()):
        attribute, centres = model.schema.attributes[number], model.space.points[:, j].tolist()
        if j < metric.continuous:
            row = attribute.name, float(metric.origin[j]), float(metric.unit[j]), ranks.get(number), centres
            continuous.append(f"        {row!r},\n")
        else:
            values = [value for value in attribute.values if value not in UNKNOWN_MARKS]
            modes = [attribute.values[int(centre)] for centre in centres]
            nominal.append(f"        {(attribute.name, float(metric.mismatch_terms[j]), values, modes)!r},\n")
    yield python.OPENING.format(parameters="", answer="The number of a case's cluster", model="k-means from c45py")
    yield python.declarations(model.schema, matcher)
    yield "    # (attribute, origin, unit, any quantiles with their percentile ranks, each centre's scaled value)\n"
    yield f"    continuous = (\n{''.join(continuous)}    )\n"
    yield "    # (attribute, what a mismatch adds, its values, each centre's value)\n"
    yield f"    nominal = (\n{''.join(nominal)}    )\n"
    yield python.READERS + NEAREST_CENTRE.format(k=model.size, power=1 if metric.manhattan else 2, tie=TIE)


def cluster_sql(model: ClusterModel, table: str = "cases", keep: Sequence[str] = ()) -> Iterator[str]:
    """The result repeats the columns named in `keep`."""
    _check_method(model)
    matcher, metric = Matcher(model.schema, model.tested, folded), model.space.metric
    ranks = {each.attribute: each for each in model.space.ranks}
    rounded, scaled, terms = [], [], []
    for j, number in enumerate(metric.attributes.tolist()):
        attribute, x, difference = model.schema.attributes[number], f"x{number}", f"(p.z{j} - c.z{j})"
        if j < metric.continuous:
            rounded.append(f"CASE WHEN ABS({x}) <= {ROUNDS_TO_ZERO!r} THEN 0 ELSE {single(x)} END AS {x}")
            value = _percentile(x, ranks[number]) if number in ranks else x
            scaled.append(f"({value} - ({double(metric.origin[j])})) / {double(metric.unit[j])} AS z{j}")
            term = f"ABS{difference}" if metric.manhattan else f"{difference} * {difference}"
        else:
            rounded.append(x)
            known = ((code, value) for code, value in enumerate(attribute.values) if value not in UNKNOWN_MARKS)
            codes = "".join(f" WHEN {literal(value)} THEN {code}" for code, value in known)
            scaled.append(f"CASE {x}{codes} END AS z{j}" if codes else f"CAST(NULL AS INTEGER) AS z{j}")
            term = f"CASE WHEN {difference} <> 0 THEN {double(metric.mismatch_terms[j])} END"
        terms.append(f"COALESCE({term}, 0)  -- {printable(attribute.name)}\n")
    yield from cleaned_rows(matcher, table, keep)
    yield _selection("c45_rounded", [*(f"kept{place}" for place in range(len(keep))), *rounded], "c45_rows")
    yield _selection("c45_points", scaled, "c45_rounded")
    heading = f"c45_centres(cluster, {', '.join(f'z{j}' for j in range(len(terms)))})"
    centres = enumerate(model.space.points.tolist(), 1)
    rows = ([str(cluster), *map(double, centre)] for cluster, centre in centres)
    yield from constants(heading, rows, len(terms))
    kept = "".join(f"rounded.kept{place} AS {identifier(column)},\n  " for place, column in enumerate(keep))
    yield f""",
c45_separations AS (
  SELECT p.id, c.cluster,
    {"    + ".join(terms)}    AS separation
  FROM c45_points AS p CROSS JOIN c45_centres AS c
),
-- Of centres that are equally near but for rounding, the first counts.
c45_nearest AS (
  SELECT id, MIN(cluster) AS cluster
  FROM (SELECT *, MIN(separation) OVER (PARTITION BY id) AS nearest FROM c45_separations) AS compared
  WHERE separation <= {double(TIE)} * nearest
  GROUP BY id
)
SELECT
  {kept}answer.cluster AS cluster
FROM c45_rounded AS rounded
LEFT JOIN c45_nearest AS answer ON answer.id = rounded.id
ORDER BY rounded.id
"""


def _check_method(model: ClusterModel) -> None:
    if model.method != "kmeans":
        raise InputError(f"only k-means can be exported as code, and this model's method is {METHODS[model.method]}")


def _pairs(ranks: Ranks) -> list[tuple[float, float]]:
    return list(zip(ranks.quantiles.tolist(), ranks.percentiles.tolist(), strict=True))


def _selection(name: str, columns: list[str], source: str) -> str:
    listed = ",\n    ".join(["id", *columns])
    return f",\n{name} AS MATERIALIZED (\n  SELECT\n    {listed}\n  FROM {source}\n)"


def _percentile(x: str, ranks: Ranks) -> str:
    pairs = _pairs(ranks)
    lines = [f"WHEN {x} <= {double(pairs[0][0])} THEN {double(pairs[0][1])}"]
    for (low, below), (high, above) in pairwise(pairs):
        slope = double((above - below) / (high - low))
        lines.append(f"WHEN {x} < {double(high)} THEN {double(below)} + {slope} * ({x} - ({double(low)}))")
    lines.append(f"WHEN {x} IS NOT NULL THEN {double(pairs[-1][1])}")
    return "CASE\n      " + "\n      ".join(lines) + "\n    END"
