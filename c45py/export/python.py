"""A model as one Python function that imports nothing.

The model is a table of constants inside the function, since Python cannot nest more than 100 blocks.
"""

from collections.abc import Iterator, Sequence

from c45py.core.schema import Schema
from c45py.core.spelling import short
from c45py.export import date_code
from c45py.export.matching import Matcher
from c45py.export.outline import leaf_shares, outline
from c45py.export.wording import condition_text, printable, six_places
from c45py.files.tables.spellings import NUMBER_SIGNS, TRUTH_NUMBERS
from c45py.model.base import Model
from c45py.model.conditions import Condition, Test, TestKind
from c45py.model.oblique import ObliqueModel
from c45py.model.predictions import TIED_COSTS
from c45py.model.rules_model import RulesModel
from c45py.model.sums import Sums, Term
from c45py.model.tree_model import TreeModel

MOST_INDENTS = 12
ANSWER = "The class of a case and the confidence in it"

OPENING = '''\
def predict(case{parameters}):
    """{answer}, by {model}.

    `case` maps the names of attributes to numbers or text. A value is unknown if it is
    absent, None, NaN, "?" or one that the model does not know. If one that is needed
    is absent, and a key is no attribute and so may be misspelt, KeyError is raised.
    """
'''

READERS = f'''
    # Names match in any letter case, if nothing matches better.
    spare = {{str(key).strip("\\ufeff \\t").casefold(): key for key in case.keys() if key not in names}}
    cells = {{name: case[name] for name in names if name in case}}
    for name in names:
        if name not in cells and name.casefold() in spare:
            cells[name] = case[spare.pop(name.casefold())]
    for name in needed if spare else ():
        if name not in cells:
            raise KeyError(f"{{name!r}} is missing, and {{list(spare.values())}} match no attribute")

    register = memoryview(bytearray(4)).cast("f")

    def single(number):
        """Round to float32, in which the model holds its figures and does its sums."""
        register[0] = number
        return register[0]

    def spelling(name):
        value = cells.get(name)
        absent = value is None or (isinstance(value, float) and value != value)
        return "?" if absent else str(value).strip() or "?"

    def text(name):
        """A value as the model spells it, where case, zeros or a boolean's form have changed on the way."""
        key = written = spelling(name)
        if key.strip("0123456789{NUMBER_SIGNS}") or not key.strip("{NUMBER_SIGNS}"):
            key = key.lower() if len(key) > 1 else key
        else:
            key = (key.rstrip("0").rstrip(".") if "." in key else key).lstrip("+0")
        return aliases[name].get(key, written)

    def number(name):
        """As the model holds it: less its origin. NaN, which no comparison holds for, if it is unknown."""
        value = written_number(name)
        return single(float("nan") if value in sentinels.get(name, ()) else value - origins.get(name, 0))

    def written_number(name):
        word = spelling(name).lower()
        unknown = word in unknown_numbers or (word[-1] == "+" and word[:-1].isdigit())
        if name in dates and not unknown:
            return moment(word, *dates[name])
        if name in amounts and not unknown and isinstance(cells.get(name), str):
            replacements, has_comma = amounts[name]
            word = word.translate(str.maketrans(replacements))
            if has_comma and ("," in word or word[-4:-3] == "."):
                word = word.replace(".", "").replace(",", ".")
            return 0.0 if word == "-" and len(spelling(name)) > 1 else float(word)  # `$ -`, and not a bare dash
        if decimal_comma and isinstance(cells.get(name), str) and ("," in word or points_group and word[-4:-3] == "."):
            return float(word.replace(".", "").replace(",", "."))
        return float("nan" if unknown else {TRUTH_NUMBERS}.get(word, cells[name]))
'''

TREE_WALK = """
    def tested_number(name, sums):
        if isinstance(name, str):
            return number(name)
        total = 0.0
        for attribute, value, coefficient, centre in sums[name]:
            if value is None:
                x = number(attribute)
            else:
                x = float(text(attribute) == value) if text(attribute) in aliases[attribute].values() else float("nan")
            total += coefficient * (x - centre) if x == x or not skips_unknown_terms else 0
        return single(max(-3.4028234663852886e38, min(total, 3.4028234663852886e38)) if total == total else total)

    def branch_of(name, split, sums):
        if isinstance(split, tuple):
            value = text(name)
            return next((branch for branch, values in enumerate(split) if value in values), None)
        value = tested_number(name, sums)
        return 0 if value <= single(split) else 1 if value > single(split) else None

    def part_of(share, weight, total):
        return single(single(share * single(weight)) / single(total))

    counts, blend = [0.0] * len(classes), [0.0] * len(classes)
    for sums, nodes in trees:
        waiting = [(0, 1.0)]
        while waiting:
            node, share = waiting.pop()
            weight, name, split, below, *for_unknowns = nodes[node]
            if name is None:
                blend = [total + share * single(part) for total, part in zip(blend, split)]
                for label, class_weight in below:
                    counts[label] = single(counts[label] + part_of(share, class_weight, weight or 1))
            elif (branch := branch_of(name, split, sums)) is not None or for_unknowns:
                waiting.append((for_unknowns[0] if branch is None else below[branch], share))
            elif weight:
                # The case goes down every branch, in proportion to the training cases.
                waiting += [(child, part_of(share, nodes[child][0], weight)) for child in reversed(below)]
"""
BY_COUNTS = """\
    # The counts at the leaves decide, and no class is likelier than the one that they give.
    best = counts.index(max(counts))
    blend = [min(total, blend[best]) for total in blend]
"""
BY_COSTS = f"""\
    expected = [sum(cost * total for cost, total in zip(row, blend)) for row in {{costs}}]
    best = [cost <= min(expected) * {TIED_COSTS} for cost in expected].index(True)
"""
CLOSING = """\
    blend = [int(min(total / (sum(blend) or 1), 1) * 1e6 + 0.5) / 1e6 for total in blend]
    return (classes[best], blend[best]) + (dict(zip(classes, blend)),) * probabilities
"""


def tree_python(model: TreeModel) -> Iterator[str]:
    nodes, schema = outline(model), model.test_schema
    matcher = Matcher(model.schema, model.tested)
    yield trees_opening(model, matcher, "a decision tree")
    yield f"        ({sums_table(model.sums, schema) if isinstance(model, ObliqueModel) else ()}, (\n"
    for node in nodes:
        remark = condition_text(node.condition, schema) if node.condition else "the root"
        remark += "" if node.test else f": {schema.classes[node.label]}"
        if node.test:
            unknown_branch = int(model.tree.unknown_branch[node.index_in_tree])
            fields = test_fields(node.test, node.children, len(model.schema.attributes), matcher)
            fields += f", {node.children[unknown_branch - 1]}" * (unknown_branch > 0)
        else:
            pairs = "".join(f"({label}, {short(weight)}), " for label, weight, _ in leaf_shares(node))
            fields = f"None, [{', '.join(map(short, node.shares))}], [{pairs.removesuffix(', ')}]"
        indent = "  " * (6 + min(node.depth, MOST_INDENTS))
        yield f"{indent}({short(node.weight)}, {fields}),  # {node.number}. {printable(remark)}\n"
    yield "        )),\n    )\n" + READERS + TREE_WALK
    yield (BY_COUNTS if model.costs is None else BY_COSTS.format(costs=model.costs.tolist())) + CLOSING


def trees_opening(model: Model, matcher: Matcher, what: str) -> str:
    """Up to the first of `trees`."""
    about = f"{what} from c45py.\n\n    With `probabilities`, a third item gives each class's"
    return (
        OPENING.format(parameters=", probabilities=False", answer=ANSWER, model=about)
        + declarations(model.schema, matcher)
        + f"    classes, skips_unknown_terms = {model.classes!r}, {model.kind == 'ensemble'}\n"
        "    # A tree is its sums and its nodes. A sum's term is (attribute, any value, coefficient, centre).\n"
        "    # A test is (weight, attribute or sum, cut or branches' values, their nodes, any node for unknowns).\n"
        "    # A leaf is (weight, None, its vote for each class, pairs of a class and its weight).\n"
        "    trees = (\n"
    )


def sums_table(sums: Sums, schema: Schema) -> list[list[tuple[str, str | None, float, float]]]:
    def fields(term: Term) -> tuple[str, str | None, float, float]:
        attribute = schema.attributes[term.attribute]
        value = attribute.values[term.indicated] if term.indicated >= 0 else None
        return attribute.name, value, term.coefficient, term.centre

    return [list(map(fields, sums.terms(number))) for number in range(sums.size)]


def test_fields(test: Test, children: Sequence[int], attributes: int, matcher: Matcher) -> str:
    """The sums come after so many `attributes`."""
    if test.kind is TestKind.THRESHOLD:
        split = short(test.cut)
    else:
        split = repr(tuple(matcher.texts(Condition(test, branch)) for branch in range(test.branches)))
    name = matcher.attributes[test.attribute].name if test.attribute < attributes else test.attribute - attributes
    return f"{name!r}, {split}, {tuple(children)}"


def declarations(schema: Schema, matcher: Matcher) -> str:
    names = (*(attribute.name for attribute in schema.attributes), schema.class_name)
    needed = tuple(attribute.name for attribute in matcher.attributes.values())
    lines = (f"        {matcher.attributes[number].name!r}: {each!r},\n" for number, each in matcher.aliases.items())
    text = f"    names = {names!r}\n    needed = {needed!r}\n"
    text += f"    decimal_comma, points_group = {matcher.decimal_comma}, {matcher.points_group}\n"
    text += f"    unknown_numbers = {matcher.unknown_numbers!r}\n"
    text += f"    amounts = { {matcher.attributes[n].name: each for n, each in matcher.amounts.items()}!r}\n"
    attributes = matcher.attributes
    text += f"    origins = { {each.name: each.origin for each in attributes.values() if each.origin}!r}\n"
    text += f"    sentinels = { {attributes[n].name: each for n, each in matcher.sentinels.items() if each}!r}\n"
    dates = {attributes[number].name: date_code.python_arguments(each) for number, each in matcher.dates.items()}
    text += f"    dates = {dates!r}\n"
    return f"{text}    aliases = {{\n{''.join(lines)}    }}\n" + date_code.PYTHON_READER * bool(matcher.dates)


def rules_python(model: RulesModel) -> Iterator[str]:
    ruleset, schema = model.ruleset, model.schema
    rules = [rule for rule in ruleset.rules if model.can_fire(rule)]
    matcher = Matcher(schema, model.tested)
    yield (
        OPENING.format(parameters="", answer=ANSWER, model="a set of rules from c45py")
        + declarations(schema, matcher)
        + READERS
        + "\n"
    )
    for rule in rules:
        checks = [_check(condition, matcher) for condition in rule.conditions] or ["True"]
        joined = checks[0] if len(checks) == 1 else "(\n        " + "\n        and ".join(checks) + "\n    )"
        yield f"    # Rule {rule.number}\n    if {joined}:\n"
        yield f"        return {schema.classes[rule.label]!r}, {six_places(rule.confidence)}\n"
    yield f"    return {schema.classes[ruleset.default]!r}, None\n"


def _check(condition: Condition, matcher: Matcher) -> str:
    name = matcher.attributes[condition.test.attribute].name
    if condition.test.kind is TestKind.THRESHOLD:
        return f"number({name!r}) {'>' if condition.branch else '<='} single({short(condition.test.cut)})"
    texts = matcher.texts(condition)
    return f"text({name!r}) == {texts[0]!r}" if len(texts) == 1 else f"text({name!r}) in {texts!r}"
