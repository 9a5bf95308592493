"""A model as one Python function that imports nothing.

The model is a table of constants inside the function, since Python cannot nest more than 100 blocks.
"""

from collections.abc import Iterator

from c45py.core.schema import Schema
from c45py.core.spelling import short
from c45py.export.matching import UNKNOWN_NUMBERS, Matcher
from c45py.export.outline import Node, leaf_shares, outline
from c45py.export.wording import condition_text, printable, six_places
from c45py.model.conditions import Condition, TestKind
from c45py.model.predictions import rule_confidence
from c45py.model.ruleset import MOST_ERROR, Ruleset
from c45py.model.tree import Tree

MOST_INDENTS = 12

OPENING = '''\
def predict(case):
    """The class of a case and the confidence in it, by {model} from c45py.

    `case` maps the names of attributes to numbers or text. A value is unknown if it is
    absent, None, NaN, "?" or one that the model does not know.
    """
'''

READERS = f'''
    register = memoryview(bytearray(4)).cast("f")

    def single(number):
        """Round to float32, in which the model holds its figures and does its sums."""
        register[0] = number
        return register[0]

    def text(name):
        value = case.get(name)
        return "?" if value is None or (isinstance(value, float) and value != value) else str(value)

    def number(name):
        """NaN, which no comparison holds for, if it is unknown."""
        unknown = text(name).strip().lower() in {(*UNKNOWN_NUMBERS, "<na>")}
        return single(float("nan" if unknown else case[name]))
'''

TREE_WALK = """
    def branch_of(name, split):
        if isinstance(split, tuple):
            value = text(name)
            return next((branch for branch, values in enumerate(split) if value in values), None)
        value = number(name)
        return 0 if value <= single(split) else 1 if value > single(split) else None

    def part_of(share, weight, total):
        return single(single(share * single(weight)) / single(total))

    sums = [0.0] * len(classes)
    waiting = [(0, 1.0)]
    while waiting:
        node, share = waiting.pop()
        weight, name, split, below = nodes[node]
        if name is None:
            for label, class_weight in below:
                sums[label] = single(sums[label] + part_of(share, class_weight, weight or 1))
        elif (branch := branch_of(name, split)) is not None:
            waiting.append((below[branch], share))
        elif weight:
            # The case goes down every branch, in proportion to the training cases.
            waiting += [(child, part_of(share, nodes[child][0], weight)) for child in reversed(below)]
    best = sums.index(max(sums))
    return classes[best], int(min(sums[best], 1) * 1e6 + 0.5) / 1e6
"""


def tree_python(tree: Tree, schema: Schema) -> Iterator[str]:
    nodes = outline(tree)
    matcher = Matcher(schema, (node.test.attribute for node in nodes if node.test))
    yield OPENING.format(model="a decision tree")
    yield f"    classes = {schema.classes!r}\n"
    yield "    # A test is (weight, attribute, its cut or each branch's values, each branch's node).\n"
    yield "    # A leaf is (weight, None, None, pairs of a class and its weight).\n"
    yield "    nodes = (\n"
    for node in nodes:
        remark = condition_text(node.condition, schema) if node.condition else "the root"
        remark += "" if node.test else f": {schema.classes[node.label]}"
        indent = "  " * (4 + min(node.depth, MOST_INDENTS))
        yield f"{indent}({short(node.weight)}, {_node_fields(node, matcher)}),  # {node.number}. {printable(remark)}\n"
    yield "    )\n" + READERS + TREE_WALK


def _node_fields(node: Node, matcher: Matcher) -> str:
    test = node.test
    if test is None:
        pairs = [f"({label}, {short(weight)})" for label, weight, _ in leaf_shares(node)]
        return f"None, None, ({', '.join(pairs)}{',' * (len(pairs) == 1)})"
    if test.kind is TestKind.THRESHOLD:
        split = short(test.cut)
    else:
        split = repr(tuple(matcher.texts(Condition(test, branch)) for branch in range(test.branches)))
    return f"{matcher.attributes[test.attribute].name!r}, {split}, {tuple(node.children)}"


def rules_python(ruleset: Ruleset, schema: Schema) -> Iterator[str]:
    rules = [rule for rule in ruleset.rules if rule.error <= MOST_ERROR]
    matcher = Matcher(schema, (condition.test.attribute for rule in rules for condition in rule.conditions))
    yield OPENING.format(model="a set of rules") + READERS + "\n"
    for rule in rules:
        checks = [_check(condition, matcher) for condition in rule.conditions] or ["True"]
        joined = checks[0] if len(checks) == 1 else "(\n        " + "\n        and ".join(checks) + "\n    )"
        yield f"    # Rule {rule.number}\n    if {joined}:\n"
        yield f"        return {schema.classes[rule.label]!r}, {six_places(rule_confidence(rule))}\n"
    yield f"    return {schema.classes[ruleset.default]!r}, None\n"


def _check(condition: Condition, matcher: Matcher) -> str:
    name = matcher.attributes[condition.test.attribute].name
    if condition.test.kind is TestKind.THRESHOLD:
        return f"number({name!r}) {'>' if condition.branch else '<='} single({short(condition.test.cut)})"
    texts = matcher.texts(condition)
    return f"text({name!r}) == {texts[0]!r}" if len(texts) == 1 else f"text({name!r}) in {texts!r}"
