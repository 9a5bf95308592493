"""A model tree or a linear model as text. Every figure is printed in full, so what is read is what is computed."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from c45py.core.predicted_dates import LIMITS, iso_text
from c45py.core.schema import Attribute, Schema
from c45py.core.spelling import DOUBLE_DIGITS, own_form
from c45py.core.text import as_text
from c45py.model.equations import Equation, is_measured_from_centre
from c45py.model.regression import RegressionModel
from c45py.model.sums import Term
from c45py.report.layout import spread_text
from c45py.report.tree import tree_text

PAGE_WIDTH = 100
INDENT = "|   "


def figure(number: float) -> str:
    return f"{number:.15g}"


def term_name(term: Term, schema: Schema) -> str:
    """Such as `area`, `(region = north)` or `(sold - 2024-03-15)`."""
    attribute = schema.attributes[term.attribute]
    if term.indicated >= 0:
        return f"({attribute.name} = {attribute.values[term.indicated]})"
    return f"({attribute.name} - {_centre(term, attribute)})" if is_measured_from_centre(attribute) else attribute.name


def equation_parts(equation: Equation, schema: Schema) -> list[str]:
    """Any intercept, and then each term after its sign."""
    terms = [
        f"{'-' if term.coefficient < 0 else '+'} {figure(abs(term.coefficient))} * {term_name(term, schema)}"
        for term in equation.terms
    ]
    if not terms:
        return [prediction_text(equation.intercept, schema)]
    if equation.intercept or schema.target_attribute.date_format:
        return [_intercept_text(equation.intercept, schema.target_attribute), *terms]
    return [terms[0].replace(" ", "", 1).removeprefix("+"), *terms[1:]]


def prediction_text(number: float, schema: Schema) -> str:
    return iso_text(number, schema.target_attribute) if schema.target_attribute.date_format else figure(number)


def _intercept_text(number: float, target: Attribute) -> str:
    """For a date or a time, the one before it and any fraction, unless the calendar or the clock has none such."""
    if not target.date_format or not LIMITS[target.type_name][0] <= number <= LIMITS[target.type_name][1]:
        return figure(number)
    whole = math.floor(number)
    fraction = round(number - whole, DOUBLE_DIGITS - len(str(abs(whole))))
    return iso_text(whole, target) + f" + {figure(fraction)}" * (fraction > 0)


def equation_text(equation: Equation, schema: Schema) -> str:
    return f"{schema.target_attribute.name} = {' '.join(equation_parts(equation, schema))}"


def regression_model_text(model: RegressionModel) -> Iterator[str]:
    tree, schema = model.tree, replace(model.schema, release8=False)
    name = schema.target_attribute.name
    if tree.size == 1:
        yield f"{'Linear model' if model.kind == 'linear' else 'Model tree'} ({_leaf_figures(model, 0)}):\n\n"
        yield _wrapped([f"{name} =", *equation_parts(model.equation(0), schema)], "") + "\n\n"
    else:
        depths, leaves = np.zeros(tree.size, np.intp), {}
        for node in range(tree.size):
            depths[tree.children(node)] = depths[node] + 1
            if not tree.branches[node]:
                leaves[node] = _leaf_text(model, node, INDENT * int(depths[node]))
        yield from map(as_text, tree_text(tree, schema, whole=True, plain=True, title="Model tree", leaves=leaves))
    yield from (_wrapped(remark, "") + "\n" for remark in _remarks(model))


def _leaf_text(model: RegressionModel, leaf: int, indent: str) -> str:
    parts = equation_parts(model.equation(leaf), model.schema)
    if not len(model.sums.attribute):
        return f" {parts[0]} ({_leaf_figures(model, leaf)})"
    return f" {_leaf_figures(model, leaf)}\n" + _wrapped([f"{model.schema.target_attribute.name} =", *parts], indent)


def _leaf_figures(model: RegressionModel, leaf: int) -> str:
    cases = f"{model.tree.weight[leaf]:,.1f}".removesuffix(".0")
    error = spread_text(model.tree.errors[leaf], model.schema.target_attribute)
    return f"{cases} case{'s' * (cases != '1')}, RMSE {error}"


def _remarks(model: RegressionModel) -> Iterator[list[str]]:
    schema = model.schema
    columns = {term[:2]: term for node in range(model.tree.size) for term in model.sums.terms(node)}
    terms = [columns[key] for key in sorted(columns)]
    if model.tree.size > 1:
        yield ["An unknown value takes the branch that says so, or else the one with more cases."]
    if any(term.indicated >= 0 for term in terms):
        yield ["A condition in an equation counts as 1 if it holds, and otherwise as 0."]
    if any(term.indicated >= 0 and term.centre for term in terms):
        yield ["If its attribute is unknown, it counts as its share of the training cases."]
    dates = (schema.attributes[number] for number in {schema.target or 0, *(term.attribute for term in terms)})
    if terms and any(each.date_format for each in dates):
        yield ["A date counts in days from 1970, and a time or a timestamp in seconds."]
    if centres := [_stand_in(term, schema) for term in terms if term.indicated < 0]:
        yield [
            "In an equation, an unknown number counts as:",
            *(f"{each};" for each in centres[:-1]),
            f"{centres[-1]}.",
        ]
    if model.bounds and terms:
        low, high = (prediction_text(bound, schema) for bound in model.bounds)
        yield [f"A prediction is kept between {low} and {high}."]


def _stand_in(term: Term, schema: Schema) -> str:
    attribute = schema.attributes[term.attribute]
    return f"{attribute.name} {_centre(term, attribute)}"


def _centre(term: Term, attribute: Attribute) -> str:
    number = term.centre + attribute.origin
    return own_form(number, attribute) if attribute.date_format else figure(number)


def _wrapped(parts: Iterable[str], indent: str) -> str:
    first, *others = parts
    lines = [indent + first]
    for part in others:
        if len(lines[-1]) + 1 + len(part) > PAGE_WIDTH:
            lines.append(f"{indent}    {part}")
        else:
            lines[-1] += f" {part}"
    return "\n".join(lines)
