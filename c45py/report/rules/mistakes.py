"""The cases that a ruleset gets wrong, which the most detailed trace lists before each table."""

import math
from collections.abc import Iterator

import numpy as np

from c45py.core.arrays import IntArray
from c45py.core.cases import Cases
from c45py.core.quicksort import sorted_by
from c45py.core.schema import Attribute, Kind
from c45py.core.spelling import number_text
from c45py.model.rule_index import RuleIndex, rule_labels
from c45py.model.ruleset import Ruleset
from c45py.report.rules.text import accuracy

RELEASE_8_UNKNOWN = -999


class Mistakes:
    def __init__(self, ruleset: Ruleset, cases: Cases, training: bool) -> None:
        self.ruleset, self.cases = ruleset, cases
        self.index = RuleIndex(ruleset.rules)
        self.order = _order_after_sorting(cases) if training else np.arange(len(cases), dtype=np.int32)

    def drop(self, position: int | None) -> None:
        if position is not None:
            self.index.drop(position)

    def texts(self) -> Iterator[str]:
        rules, schema = self.ruleset.rules, self.cases.schema
        first = self.index.firing(self.cases.values, self.order, 1)[:, 0]
        given, true = rule_labels(self.ruleset)[first], self.cases.labels[self.order]
        for place in np.flatnonzero(given != true).tolist():
            values = "".join(map(_value_text, schema.attributes, self.cases.values[self.order[place]].tolist()))
            rule = rules[first[place]] if first[place] < len(rules) else None
            source = "default" if rule is None else "rule %d [%.1f%%] gives" % (rule.number, accuracy(rule))
            verdict = f"Given class {schema.classes[true[place]]}, {source} class {schema.classes[given[place]]}"
            yield f"\n{values}\t{place:4d}:\t{verdict}\n"


def _value_text(attribute: Attribute, value: float) -> str:
    if _reads_as_zero(attribute):
        text = "0"
    elif math.isnan(value):
        text = "?"
    elif attribute.has_form or attribute.origin:
        text = number_text(value, attribute)
    else:
        text = attribute.values[int(value)] if attribute.values else "%g" % value
    return f"\t{attribute.name}: {text}\n"


def _reads_as_zero(attribute: Attribute) -> bool:
    return attribute.kind is not Kind.CONTINUOUS and not attribute.values


def _order_after_sorting(cases: Cases) -> IntArray:
    """Release 8 counts each attribute's distinct values by sorting the training cases, and leaves them so."""
    order = np.arange(len(cases), dtype=np.int32)
    for number, attribute in enumerate(cases.schema.attributes):
        if not attribute.values:
            unknown = 0 if _reads_as_zero(attribute) else RELEASE_8_UNKNOWN
            order = sorted_by(order, np.nan_to_num(cases.values[order, number], nan=unknown))
    return order
