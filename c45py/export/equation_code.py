"""A model tree or a linear model as SQL or Python that gives what `predict` gives."""

from collections.abc import Iterator, Sequence

from c45py.export import date_writing, python
from c45py.export.matching import Matcher
from c45py.export.outline import Node, outline, path_text
from c45py.export.sql_cells import cleaned_rows
from c45py.export.sql_syntax import as_double, check, clipped, folded, identifier, literal, single
from c45py.export.wording import condition_text, printable
from c45py.model.conditions import Condition, Test, TestKind
from c45py.model.equations import is_measured_from_centre
from c45py.model.regression import RegressionModel
from c45py.model.sums import Term

# Engines limit the depth of an expression, and each term of a sum adds one.
TERMS_PER_BRACKET = 50

WALK = """
    node = nodes[0]
    while isinstance(node[0], str):
        name, split, below, for_unknowns = node
        if isinstance(split, tuple):
            branch = next((branch for branch, values in enumerate(split) if text(name) in values), None)
        else:
            branch = 0 if number(name) <= single(split) else 1 if number(name) > single(split) else None
        node = nodes[for_unknowns if branch is None else below[branch]]
    total, terms = node
    for name, value, coefficient, start, centre in terms:
        if value is None:
            x = number(name)
        else:
            x = float(text(name) == value) if text(name) in aliases[name].values() else float("nan")
        total += coefficient * ((x if x == x else centre) - start)
"""


def regression_python(model: RegressionModel) -> Iterator[str]:
    schema, matcher = model.schema, Matcher(model.schema, model.tested)
    what = f"a {model.kind.replace('linear', 'linear-model').replace('-', ' ')} from c45py"
    target = schema.target_attribute
    answer = f"The {target.type_name if target.date_format else 'number'} that is predicted for a case"
    yield python.OPENING.format(parameters="", answer=answer, model=what)
    yield python.declarations(schema, matcher)
    yield (
        "    # A test is (attribute, cut or branches' values, their nodes, the node for unknowns).\n"
        "    # A leaf is (intercept, terms), and a term is (attribute, any value that it indicates,\n"
        "    # coefficient, what it is measured from, what an unknown counts as).\n"
        "    nodes = (\n"
    )
    for node in outline(model):
        if node.test:
            fields = python.test_fields(node.test, node.children, len(schema.attributes), matcher)
            fields += f", {node.children[_unknown_branch(node, model)]}"
        else:
            intercept, terms = model.equation(node.index_in_tree)
            fields = f"{intercept!r}, {[_python_term(term, matcher) for term in terms]!r}"
        remark = condition_text(node.condition, schema) if node.condition else "the root"
        yield f"{'  ' * (4 + min(node.depth, python.MOST_INDENTS))}({fields}),  # {node.number}. {printable(remark)}\n"
    yield "    )\n" + python.READERS + WALK
    if model.bounds:
        yield "    total = max({!r}, min(total, {!r}))\n".format(*model.bounds)
    yield from date_writing.python_lines("total", target) if target.date_format else ["    return total\n"]


def _python_term(term: Term, matcher: Matcher) -> tuple[str, str | None, float, float, float]:
    attribute = matcher.attributes[term.attribute]
    value = attribute.values[term.indicated] if term.indicated >= 0 else None
    return (
        attribute.name,
        value,
        term.coefficient,
        term.centre if is_measured_from_centre(attribute) else 0,
        term.centre,
    )


def _unknown_branch(node: Node, model: RegressionModel) -> int:
    return int(model.tree.unknown_branch[node.index_in_tree]) - 1


def regression_sql(model: RegressionModel, table: str = "cases", keep: Sequence[str] = ()) -> Iterator[str]:
    matcher = Matcher(model.schema, model.tested, folded)
    carried = ["id", *(f"kept{place}" for place in range(len(keep)))]
    named = [f'{each} AS "c45 {each}"' for each in carried]
    for number, attribute in matcher.attributes.items():
        known = f"CASE WHEN x{number} IN ({', '.join(map(literal, attribute.values))}) THEN x{number} END"
        named.append(f"{known if attribute.values else single(f'x{number}')} AS {_column(number, matcher)}")
    yield "-- The model is in c45_predicted. What comes before it only tidies the cells.\n"
    yield from cleaned_rows(matcher, table, keep)
    yield ",\nc45_named AS MATERIALIZED (\n  -- Numbers are rounded to float32, and new values become unknown.\n"
    yield "  SELECT\n    " + ",\n    ".join(named) + "\n  FROM c45_rows\n),\nc45_predicted AS MATERIALIZED (\n"
    yield "  SELECT " + "".join(f'"c45 {each}" AS {each}, ' for each in carried).rstrip() + "\n"
    yield from _leaves(model, matcher)
    yield "  AS number FROM c45_named\n)"
    answer = as_double(clipped("number", *map(_figure, model.bounds)) if model.bounds else "number")
    source, target = "c45_predicted", model.schema.target_attribute
    if target.date_format:
        bounded = f"(SELECT *, {answer} AS bounded FROM {source}) AS limited"
        yield from date_writing.sql_steps("bounded", bounded, target)
        answer, source = "iso", "c45_dated"
    columns = [f"kept{place} AS {identifier(column)}" for place, column in enumerate(keep)]
    yield "\nSELECT\n  " + ",\n  ".join([*columns, f"{answer} AS prediction"])
    yield f"\nFROM {source} ORDER BY {source}.id\n"


def _leaves(model: RegressionModel, matcher: Matcher) -> Iterator[str]:
    """One flat CASE. The branch that takes unknowns comes second and needs no condition: it gets all that is left."""
    nodes = outline(model)
    waiting: list[tuple[Node, list[str]]] = [(nodes[0], [])]
    yield "  CASE\n" * (len(nodes) > 1)
    while waiting:
        node, checks = waiting.pop()
        if node.test:
            last = _unknown_branch(node, model)
            holds = check(Condition(node.test, 1 - last), matcher, _column(node.test.attribute, matcher))
            waiting += [(nodes[node.children[last]], checks), (nodes[node.children[1 - last]], [*checks, holds])]
            continue
        if node.condition:
            yield f"    -- {printable(path_text(node, nodes, model.schema))}\n"
            yield f"    WHEN {' AND '.join(checks)} THEN\n" if checks else "    ELSE\n"
        intercept, terms = model.equation(node.index_in_tree)
        parts = [_figure(intercept), *(_sql_term(term, matcher) for term in terms)]
        sums = ["\n      + ".join(parts[at : at + TERMS_PER_BRACKET]) for at in range(0, len(parts), TERMS_PER_BRACKET)]
        yield "      " + "\n      + ".join([sums[0], *(f"({each})" for each in sums[1:])]) + "\n"
    yield "  END\n" * (len(nodes) > 1)


def _sql_term(term: Term, matcher: Matcher) -> str:
    attribute, column, centre = matcher.attributes[term.attribute], _column(term.attribute, matcher), term.centre
    if term.indicated >= 0:
        holds = Condition(Test(TestKind.VALUE, term.attribute, len(attribute.values)), term.indicated)
        unknown = f" WHEN {column} IS NULL THEN {_figure(centre)}" * bool(centre)
        number = f"CASE WHEN {check(holds, matcher, column)} THEN 1{unknown} ELSE 0 END"
    elif is_measured_from_centre(attribute):
        number = f"COALESCE({column} - {_figure(centre)}, 0)"
    else:
        number = f"COALESCE({column}, {_figure(centre)})"
    return f"{_figure(term.coefficient)} * {number}"


def _column(number: int, matcher: Matcher) -> str:
    return identifier(matcher.attributes[number].name)


def _figure(number: float) -> str:
    """With an exponent, or DuckDB makes it a decimal."""
    return repr(float(number)).removesuffix(".0") + "e0" * ("e" not in repr(number))
