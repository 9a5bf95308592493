"""A model as one SELECT that gives each row of a table the class, confidence and probabilities that `predict` gives it.

A CASE takes each row as far as it goes whole. Rows that it leaves at a test, for want of a value or because
engines limit nesting, are finished by a recursive query that repeats the classifier's float32 arithmetic.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from c45py.core.arrays import DoubleArray
from c45py.core.schema import Schema
from c45py.export.matching import Matcher
from c45py.export.outline import Node, leaf_shares, outline
from c45py.export.sql_cells import cleaned_rows
from c45py.export.sql_syntax import (
    SPLITTER,
    as_double,
    bound,
    check,
    constants,
    double,
    folded,
    identifier,
    literal,
    single,
)
from c45py.export.wording import condition_text, printable, probability_names, six_places
from c45py.model.conditions import Condition, TestKind
from c45py.model.oblique import ObliqueModel
from c45py.model.predictions import TIED_COSTS
from c45py.model.rules_model import RulesModel
from c45py.model.sums import Term
from c45py.model.tree_model import TreeModel

# Before version 3.46 SQLite's parser has room for about 16 nested CASEs, and the user's own query needs some.
MOST_NESTED_CASES = 10
# SQLite allows 2,000 columns.
MOST_PROBABILITY_COLUMNS = 1000


def tree_sql(model: TreeModel, table: str = "cases", keep: Sequence[str] = ()) -> Iterator[str]:
    """The result repeats the columns named in `keep`."""
    nodes, schema = outline(model), model.test_schema
    matcher, sums = Matcher(model.schema, model.tested, folded), []
    if isinstance(model, ObliqueModel):
        sums = [_sum(model.sums.terms(n), len(model.schema.attributes) + n) for n in range(model.sums.size)]
    yield from _placed_rows(_nested_cases(nodes[0], nodes, schema, matcher, "    "), matcher, table, keep, sums)
    figures = figure_columns(schema)
    yield from leaf_answers(nodes, schema)
    if len(nodes) == 1:
        yield result(keep, "answer.class", {heading: f"answer.{name}" for heading, name in figures.items()})
        return
    yield from _tree_tables(nodes, matcher)
    yield from constants("c45_classes(label, class)", ((str(n), literal(c)) for n, c in enumerate(schema.classes)))
    yield _walk({node.test.attribute: node.test.kind for node in nodes if node.test})
    yield from _choice_by_counts(nodes) if model.costs is None else _choice_by_costs(model.costs)
    yield _probabilities(len(figures) - 1, model.costs is None)
    yield result(
        keep,
        f"COALESCE(answer.class, best.class, {literal(schema.classes[0])})",
        {heading: f"COALESCE(answer.{name}, best.{name}, 0)" for heading, name in figures.items()},
        "LEFT JOIN c45_best AS best ON best.id = placed.id\n",
    )


def rules_sql(model: RulesModel, table: str = "cases", keep: Sequence[str] = ()) -> Iterator[str]:
    ruleset, schema = model.ruleset, model.schema
    rules = [rule for rule in ruleset.rules if model.can_fire(rule)]
    matcher = Matcher(schema, model.tested, folded)
    lines = []
    for place, rule in enumerate(rules, 1):
        lines.append(f"      -- Rule {rule.number}: {printable(schema.classes[rule.label])}")
        checks = [f"{check(condition, matcher)}{_remark(condition, schema)}" for condition in rule.conditions]
        lines += ["      WHEN " + "\n       AND ".join(checks or ["TRUE"]), f"      THEN {place}"]
    yield from _placed_rows(["    CASE", *lines, "    ELSE 0 END"] if rules else ["    0"], matcher, table, keep)
    answers = [(place, rule.label, [rule.confidence]) for place, rule in enumerate(rules, 1)]
    yield from _answers([(0, ruleset.default, [None]), *answers], ["confidence"], schema)
    yield result(keep, "answer.class", {"confidence": "answer.confidence"})


def _placed_rows(
    placing: Iterable[str], matcher: Matcher, table: str, keep: Sequence[str], sums: Sequence[str] = ()
) -> Iterator[str]:
    """The table's rows, numbered and cleaned, each with the `node` that the lines of `placing` work out."""
    yield from cleaned_rows(matcher, table, keep)
    yield ",\nc45_placed AS MATERIALIZED (\n"
    yield "  -- Each bound is the greatest double whose float32 is at or below the cut.\n  SELECT *,\n"
    yield from (f"{line}\n" for line in placing)
    rows = "(SELECT *,\n    " + ",\n    ".join(sums) + "\n    FROM c45_rows) AS summed" if sums else "c45_rows"
    yield f"    AS node\n  FROM {rows}\n)"


def _sum(terms: list[Term], number: int) -> str:
    products = (f"{double(term.coefficient)} * {single(f'x{term.attribute}')}" for term in terms)
    return "\n      + ".join(products) + f" AS x{number}"


def figure_columns(schema: Schema) -> dict[str, str]:
    """Each figure's heading in a tree's result, and its name within the query."""
    classes = schema.classes * (len(schema.classes) <= MOST_PROBABILITY_COLUMNS)
    headings = map(identifier, probability_names(classes))
    return {"confidence": "confidence"} | {heading: f"p{label}" for label, heading in enumerate(headings)}


def leaf_answers(nodes: list[Node], schema: Schema) -> Iterator[str]:
    names = list(figure_columns(schema).values())
    leaves = (node for node in nodes if not node.test)
    return _answers(
        ((n.number, n.label, [n.confidence, *n.probabilities][: len(names)]) for n in leaves), names, schema
    )


def _nested_cases(node: Node, nodes: list[Node], schema: Schema, matcher: Matcher, indent: str) -> Iterator[str]:
    if not node.test:
        yield f"{indent}{node.number}"
        return
    yield f"{indent}CASE"
    for branch, number in enumerate(node.children):
        child, condition = nodes[number], Condition(node.test, branch)
        opening, remark = f"{indent}  WHEN {check(condition, matcher)} THEN", _remark(condition, schema)
        if not child.test:
            yield f"{opening} {number}{remark}: {printable(schema.classes[child.label])}"
        elif child.depth == MOST_NESTED_CASES:
            yield f"{opening} {number}{remark}"
        else:
            yield opening + remark
            yield from _nested_cases(child, nodes, schema, matcher, indent + "    ")
    yield f"{indent}ELSE {node.number} END"


def _remark(condition: Condition, schema: Schema) -> str:
    return f"  -- {printable(condition_text(condition, schema))}"


def _answers(
    answers: Iterable[tuple[int, int, Sequence[float | None]]], figures: list[str], schema: Schema
) -> Iterator[str]:
    rows = (
        (str(node), literal(schema.classes[label]), *("NULL" if p is None else f"{six_places(p):f}e0" for p in shares))
        for node, label, shares in answers
    )
    return constants(f"c45_answers(node, class, {', '.join(figures)})", rows, len(figures))


def _tree_tables(nodes: list[Node], matcher: Matcher) -> Iterator[str]:
    tests, routes, children = [], [], []
    for node in nodes:
        number, test = str(node.number), node.test
        if test is None:
            continue
        is_threshold = test.kind is TestKind.THRESHOLD
        tests.append((number, str(test.attribute), bound(test.cut) if is_threshold else "0e0", double(node.weight)))
        for branch, child in enumerate(node.children):
            outcomes = [">" if branch else "<="] if is_threshold else matcher.texts(Condition(test, branch))
            routes += [(number, literal(outcome), str(child)) for outcome in outcomes]
            children.append((number, str(child), double(nodes[child].weight)))
    yield from constants("c45_tests(node, attribute, bound, weight)", tests, 2)
    yield from constants("c45_routes(node, outcome, child)", routes)
    yield from constants("c45_children(node, child, weight)", children, 1)
    leaves = (node for node in nodes if not node.test)
    shares = ((str(leaf.number), str(n), double(share)) for leaf in leaves for n, share in enumerate(leaf.shares))
    yield from constants("c45_shares(node, label, share)", shares, 1)


def _walk(tests: dict[int, TestKind]) -> str:
    outcomes = "".join(
        f"\n      WHEN {n} THEN "
        + (
            f"placed.x{n}"
            if kind is not TestKind.THRESHOLD
            else f"CASE WHEN placed.x{n} <= test.bound THEN '<=' WHEN placed.x{n} > test.bound THEN '>' END"
        )
        for n, kind in sorted(tests.items())
    )
    return f""",
-- A row with no route at a test goes down every branch, in proportion to the training cases.
-- Throughout, x * {SPLITTER} - (x * {SPLITTER} - x) is x rounded to float32.
c45_walk(id, node, share) AS (
  SELECT id, node, {as_double("1")} FROM c45_placed WHERE node IN (SELECT node FROM c45_tests)
  UNION ALL
  SELECT walk.id, COALESCE(route.child, branch.child), CASE WHEN route.child IS NOT NULL THEN walk.share ELSE
    {single(single("walk.share * branch.weight") + " / test.weight")} END
  FROM c45_walk AS walk
  JOIN c45_tests AS test ON test.node = walk.node
  JOIN c45_placed AS placed ON placed.id = walk.id
  LEFT JOIN c45_routes AS route ON route.node = walk.node AND route.outcome =
    CASE test.attribute{outcomes}
    END
  LEFT JOIN c45_children AS branch ON branch.node = CASE WHEN route.child IS NULL THEN walk.node END
  WHERE route.child IS NOT NULL OR (branch.weight > 0 AND test.weight > 0)
),
c45_blend AS MATERIALIZED (
  SELECT walk.id, leaf.label, SUM(walk.share * leaf.share) AS share
  FROM c45_walk AS walk JOIN c45_shares AS leaf ON leaf.node = walk.node GROUP BY walk.id, leaf.label
)"""


def _choice_by_counts(nodes: list[Node]) -> Iterator[str]:
    counts = (
        (str(node.number), str(label), double(part), double(whole))
        for node in nodes
        if not node.test
        for label, part, whole in leaf_shares(node)
    )
    yield from constants("c45_counts(node, label, part, whole)", counts, 2)
    yield f""",
c45_terms AS MATERIALIZED (
  SELECT walk.id, leaf.label, row_number() OVER (PARTITION BY walk.id, leaf.label ORDER BY walk.node) AS step,
    {single(single("walk.share * leaf.part") + " / leaf.whole")} AS term
  FROM c45_walk AS walk JOIN c45_counts AS leaf ON leaf.node = walk.node
),
-- SUM would not round after each term, and the rounding can decide a tie.
c45_sums(id, label, step, total) AS (
  SELECT id, label, step, term FROM c45_terms WHERE step = 1
  UNION ALL
  SELECT later.id, later.label, later.step, {single("(sums.total + later.term)")}
  FROM c45_sums AS sums
  JOIN c45_terms AS later ON later.id = sums.id AND later.label = sums.label AND later.step = sums.step + 1
),
c45_ranked AS (
  SELECT id, label, row_number() OVER (PARTITION BY id ORDER BY total DESC, label) AS place FROM c45_sums
)"""


def _choice_by_costs(costs: DoubleArray) -> Iterator[str]:
    rows = ((str(given), str(label), double(cost)) for (given, label), cost in np.ndenumerate(costs))
    yield from constants("c45_costs(given, label, cost)", rows, 1)
    yield f""",
c45_expected AS (
  SELECT id, given, SUM(share * cost) AS cost, MIN(SUM(share * cost)) OVER (PARTITION BY id) AS lowest
  FROM c45_blend JOIN c45_costs USING (label) GROUP BY id, given
),
-- Of classes whose expected costs are equal but for rounding, the first counts.
c45_ranked AS (
  SELECT id, MIN(given) AS label, 1 AS place FROM c45_expected WHERE cost <= lowest * {double(TIED_COSTS)} GROUP BY id
)"""


def _probabilities(columns: int, capped: bool) -> str:
    """If `capped`, no class is likelier than the one that is given."""
    share = "CASE WHEN blend.share < given.share THEN blend.share ELSE given.share END" if capped else "blend.share"
    total = "NULLIF(SUM(share), 0)"
    pivot = "".join(f",\n    SUM(CASE label WHEN {n} THEN share END) / {total} AS p{n}" for n in range(columns))
    return f""",
c45_likely AS (
  SELECT ranked.id, ranked.label AS given, blend.label, {share} AS share
  FROM c45_ranked AS ranked
  JOIN c45_blend AS given ON given.id = ranked.id AND given.label = ranked.label
  JOIN c45_blend AS blend ON blend.id = ranked.id
  WHERE ranked.place = 1
),
c45_best AS MATERIALIZED (
  SELECT id, class, SUM(CASE label WHEN given THEN share END) / {total} AS confidence{pivot}
  FROM c45_likely JOIN (SELECT label AS given, class FROM c45_classes) AS named USING (given) GROUP BY id, class
)"""


def result(keep: Sequence[str], label: str, figures: dict[str, str], joins: str = "") -> str:
    columns = [f"placed.kept{place} AS {identifier(column)}" for place, column in enumerate(keep)]
    columns += [f"{label} AS class", *(f"ROUND({each} * 1e6) / 1e6 AS {name}" for name, each in figures.items())]
    return (
        "\nSELECT\n  " + ",\n  ".join(columns) + "\nFROM c45_placed AS placed\n"
        f"LEFT JOIN c45_answers AS answer ON answer.node = placed.node\n{joins}ORDER BY placed.id\n"
    )
