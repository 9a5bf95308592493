"""A model as a graph in Graphviz's DOT language."""

import colorsys
import html
import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from c45py.core.schema import Attribute, Schema
from c45py.core.spelling import mean_text
from c45py.core.text import require_utf8
from c45py.export.outline import Node, outline
from c45py.export.wording import condition_text, outcome_text, printable
from c45py.model.base import Model
from c45py.model.conditions import Condition, TestKind
from c45py.model.regression import RegressionModel
from c45py.model.rules_model import RulesModel
from c45py.model.tree_model import TreeModel
from c45py.report.equations import equation_parts
from c45py.report.layout import spread_text
from c45py.report.scores import costs_text

# Okabe and Ito's colours, which people with any common kind of colour blindness can tell apart.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#555555")
GOLDEN_TURN = 0.381966
LINE, FAINT_TEXT = "#9aa0a6", "#555b61"
FONT = "Helvetica,Arial,sans-serif"
BRANCH_STYLE = 'fillcolor="#f1f3f4", penwidth=0, margin="0.05,0", fontsize=11'
BAR_POINTS = 72
LINE_CHARACTERS = 26
MOST_LINES = 6
LEGEND_COLUMNS = 8

OPENING = f"""\
digraph model {{
  graph [fontname="{FONT}", fontsize=11, nodesep=0.2, ranksep=0.18, pad=0.15, ordering=out]
  node [fontname="{FONT}", fontsize=12, shape=box, style="rounded,filled", fillcolor=white, color="{LINE}",
        margin="0.1,0.06", width=0, height=0]
  edge [fontname="{FONT}", fontsize=11, color="{LINE}", arrowhead=none]
"""


def tree_dot(model: TreeModel, depth: int | None = None) -> Iterator[str]:
    """Tests more than `depth` levels down are folded into one box for each subtree."""
    nodes, schema = outline(model), model.test_schema
    yield from _boxes(model, nodes, schema, depth, partial(_box, schema))
    yield _legend(list(nodes[0].tally), schema) + "}\n"


def regression_dot(model: RegressionModel, depth: int | None = None) -> Iterator[str]:
    """A leaf is the darker, the greater its mean."""
    schema, low, high = model.schema, float(model.means.min()), float(model.means.max())

    def box(node: Node, leaves: int, is_last_level: bool) -> str:
        index, cases = node.index_in_tree, _count(node.weight, "case", "cases")
        mean = f"mean {label_text(mean_text(float(model.means[index]), schema.target_attribute, 4))}"
        if node.test and not is_last_level:
            return (
                f"label={_stack(label_text(schema.attributes[node.test.attribute].name), _faint(cases), _faint(mean))}"
            )
        shade = _colour(0, 0.04 + 0.36 * (model.means[index] - low) / (high - low or 1))
        if node.test:
            label = _stack(f"<b>{mean}</b>", _faint(cases), _faint(_count(leaves, "leaf", "leaves")))
            return f'label={label}, color={_colour(0)}, fillcolor={shade}, style="rounded,filled,dashed"'
        intercept, terms = equation = model.equation(index)
        lines = [label_text(part, 3 * LINE_CHARACTERS) for part in equation_parts(equation, schema)]
        if intercept or not terms:
            lines[0] = f"<b>{lines[0]}</b>"
        sum_ = "".join(f'{line}<br align="left"/>' for line in lines) if terms else lines[0]
        figures = f"{mean}, " * bool(terms) + f"RMSE {spread_text(model.tree.errors[index], schema.target_attribute)}"
        return f"label={_stack(sum_, _faint(cases), _faint(figures))}, color={_colour(0)}, fillcolor={shade}"

    yield from _boxes(model, outline(model), schema, depth, box)
    yield "}\n"


def _boxes(
    model: TreeModel, nodes: list[Node], schema: Schema, depth: int | None, box: Callable[[Node, int, bool], str]
) -> Iterator[str]:
    """`box` takes a node, its number of leaves, and whether it is on the last level that is drawn."""
    leaves = [1] * len(nodes)
    for node in reversed(nodes):
        leaves[node.number] = sum(leaves[child] for child in node.children) or 1
    yield OPENING + _title(model)
    taking_unknowns = set(_taking_unknowns(model, nodes))
    for node in nodes:
        if depth is None or node.depth <= depth:
            yield f"  n{node.number} [{box(node, leaves[node.number], node.depth == depth)}]\n"
            if node.condition:
                # As a node of its own, the label sits on its branch and no other branch can cross it.
                attribute = schema.attributes[node.condition.test.attribute]
                outcome = _outcome(node.condition, attribute, node.number in taking_unknowns, model.is_plain)
                width = 0.7 + 5 * node.weight / (nodes[0].weight or 1)
                yield f"  b{node.number} [label={outcome}, {BRANCH_STYLE}]\n"
                yield f"  n{node.parent} -> b{node.number} -> n{node.number} [penwidth={width:.1f}]\n"


def _taking_unknowns(model: TreeModel, nodes: list[Node]) -> Iterator[int]:
    """The nodes whose branches unknowns take, but for those where a test above has shown the value to be known."""
    known: dict[int, frozenset[int]] = {}
    for node in nodes:
        if node.test and (branch := model.tree.unknown_branch[node.index_in_tree]):
            taker, above = node.children[branch - 1], known.get(node.number, frozenset())
            known |= dict.fromkeys(node.children, above | {node.test.attribute}) | {taker: above}
            if node.test.attribute not in above:
                yield taker


def rules_dot(model: RulesModel, depth: int | None = None) -> Iterator[str]:
    """A ladder of the first `depth` rules, in firing order."""
    ruleset, schema = model.ruleset, model.schema
    rules = ruleset.rules[:depth]
    yield OPENING + _title(model) + "  edge [arrowhead=normal, arrowsize=0.6]\n"
    for place, rule in enumerate(rules):
        conditions = [label_text(_signs(c, condition_text(c, schema)), 3 * LINE_CHARACTERS) for c in rule.conditions]
        answer = _answer(rule.label, schema, f"{rule.confidence:.1%}")
        yield f"  n{place} [label={_stack(_faint(f'Rule {rule.number}'), *conditions)}, group=rules]\n"
        yield f"  c{place} [{answer}]\n"
        yield f'  n{place} -> n{place + 1} [label="  no"]\n'
        yield f'  {{ rank=same; n{place} -> c{place} [label="  yes  "] }}\n'
    if hidden := len(ruleset.rules) - len(rules):
        last = f'label={_stack(_faint(_count(hidden, "more rule", "more rules")))}, style="rounded,dashed"'
    else:
        last = _answer(ruleset.default, schema, "default")
    yield f"  n{len(rules)} [{last}, group=rules]\n}}\n"


def _box(schema: Schema, node: Node, leaves: int, is_last_level: bool) -> str:
    if node.test and not is_last_level:
        name = label_text(schema.attributes[node.test.attribute].name)
        return f"label={_stack(name, _faint(_count(node.weight, 'case', 'cases')), bar=_bar(node))}"
    name = label_text(schema.classes[node.label])
    if node.weight <= 0:
        return f"label={_stack(name, _faint('no cases'))}, color={_colour(node.label)}"
    right = _faint(f"{node.tally.get(node.label, 0) / node.weight:.0%} of {_rounded(node.weight)}")
    title = f"<b>{name}</b>"
    if node.test:
        label = _stack(title, right, _faint(_count(leaves, "leaf", "leaves")), bar=_bar(node))
        return f'label={label}, {_paint(node.label)}, style="rounded,filled,dashed"'
    return f"label={_stack(title, right, bar=_bar(node))}, {_paint(node.label)}"


def _answer(label: int, schema: Schema, remark: str) -> str:
    return f"label={_stack(f'<b>{label_text(schema.classes[label])}</b>', _faint(remark))}, {_paint(label)}"


def _outcome(condition: Condition, attribute: Attribute, or_unknown: bool, plain: bool) -> str:
    if plain and condition.has_no_values:
        return _stack("unknown", padding=2)
    if condition.test.is_of_presence:
        rows = ["known"]
    elif condition.test.kind is TestKind.THRESHOLD:
        rows = [_signs(condition, outcome_text(condition, attribute))]
    elif plain and condition.is_the_rest:
        rows = ["known" if condition.opposite.has_no_values else "any other"]
    else:
        names = condition.value_names(attribute)
        rows = names if len(names) <= MOST_LINES else [", ".join(names)]
    return _stack("<br/>".join([*map(label_text, rows), *[_faint("or unknown")] * or_unknown]), padding=2)


def _signs(condition: Condition, text: str) -> str:
    """Only the last `<=` is the condition's own: a name may have one too."""
    is_at_most = condition.test.kind is TestKind.THRESHOLD and not condition.branch
    return "≤".join(text.rsplit("<=", 1)) if is_at_most else text


def _bar(node: Node) -> str:
    """Each class's share of the node's cases."""
    widths = {label: round(BAR_POINTS * weight / (node.weight or 1)) for label, weight in node.tally.items()}
    cells = "".join(
        f'<td bgcolor={_colour(label)} width="{width}" height="6" fixedsize="true"></td>'
        for label, width in widths.items()
        if width
    )
    size = f'width="{sum(widths.values())}" height="6" fixedsize="true"'
    return cells and f'<table border="0" cellspacing="0" cellpadding="0" {size}><tr>{cells}</tr></table>'


def _title(model: Model) -> str:
    """The target's name stands above the first box, with any costs, which explain a class with a small share."""
    schema = model.schema
    costs = "" if model.costs is None else _faint(label_text(costs_text(model, str), 3 * LINE_CHARACTERS))
    text = schema.class_name if schema.target is None else schema.target_attribute.name
    name = f'<font point-size="18"><b>{label_text(text, 3 * LINE_CHARACTERS)}</b></font>'
    return f'  title [label={_stack(name, costs)}, shape=plain, style=""]\n  title -> n0 [style=invis]\n'


def _legend(labels: Sequence[int], schema: Schema) -> str:
    keys = [
        f'<td bgcolor={_colour(label)} width="11" height="11" fixedsize="true"></td>'
        f'<td align="left">{label_text(schema.classes[label])}  </td>'
        for label in labels
    ]
    rows = "".join(f"<tr>{''.join(keys[at : at + LEGEND_COLUMNS])}</tr>" for at in range(0, len(keys), LEGEND_COLUMNS))
    return rows and f'  label=<<table border="0" cellspacing="4"><tr><td height="4"></td></tr>{rows}</table>>\n'


def _stack(*rows: str, bar: str = "", padding: int = 1) -> str:
    cells = "".join(f"<tr><td>{row}</td></tr>" for row in (*rows, bar) if row) or "<tr><td></td></tr>"
    return f'<<table border="0" cellspacing="0" cellpadding="{padding}">{cells}</table>>'


def _faint(text: str) -> str:
    return f'<font point-size="10" color="{FAINT_TEXT}">{text}</font>'


def label_text(text: str, width: int = LINE_CHARACTERS) -> str:
    """A user's text, wrapped and escaped."""
    require_utf8([text], "a picture")
    lines = textwrap.wrap(printable(text), width, max_lines=MOST_LINES, placeholder=" …", break_on_hyphens=False)
    # Graphviz expands \N and the like even here, and some versions trip over a closing bracket.
    return "<br/>".join(html.escape(line).replace("\\", "\\\\").replace("]", "&#93;") for line in lines) or " "


def _count(number: float, one: str, many: str) -> str:
    return f"{_rounded(number)} {one if _rounded(number) == '1' else many}"


def _rounded(weight: float) -> str:
    return f"{weight:,.{1 if weight < 100 else 0}f}".removesuffix(".0")


def _paint(label: int) -> str:
    return f"color={_colour(label)}, fillcolor={_colour(label, strength=0.16)}"


def _colour(label: int, strength: float = 1) -> str:
    """A class's colour, mixed with white."""
    if label < len(PALETTE):
        channels = [channel / 255 for channel in bytes.fromhex(PALETTE[label][1:])]
    else:
        channels = list(colorsys.hls_to_rgb(label * GOLDEN_TURN % 1, 0.35 + 0.1 * (label % 3), 0.6))
    return '"#' + bytes(round(255 * (1 - strength * (1 - channel))) for channel in channels).hex() + '"'
