"""A condition, a rule and a ruleset, as release 8 prints them."""

from c45py.core.machine import f32
from c45py.core.schema import Schema
from c45py.core.spelling import cut_text
from c45py.model.conditions import Condition, TestKind
from c45py.model.ruleset import Rule, Ruleset


def condition_text(condition: Condition, schema: Schema) -> str:
    """Such as `age <= 30`, `colour = red` or `colour in {red, green}`."""
    test = condition.test
    attribute = schema.attributes[test.attribute]
    if test.kind is TestKind.THRESHOLD:
        return f"{attribute.name} {'>' if condition.branch else '<='} {cut_text(test.cut, test.attribute, schema)}"
    names = condition.value_names(attribute)
    return f"{attribute.name} = {names[0]}" if len(names) == 1 else f"{attribute.name} in {{{', '.join(names)}}}"


def accuracy(rule: Rule) -> float:
    """In percent."""
    return f32(100 * rule.confidence)


def rule_text(rule: Rule, schema: Schema) -> str:
    conditions = "".join(f"    \t{condition_text(condition, schema)}\n" for condition in rule.conditions)
    return f"\nRule {rule.number}:\n{conditions}\t->  class {schema.classes[rule.label]}  [{accuracy(rule):.1f}%]\n"


def ruleset_text(ruleset: Ruleset, schema: Schema) -> str:
    rules = "".join(rule_text(rule, schema) for rule in ruleset.rules)
    return f"{rules}\nDefault class: {schema.classes[ruleset.default]}\n"
