"""`STEM.rules`, in release 8's binary format."""

import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from c45py.core.arrays import view
from c45py.core.errors import InputError
from c45py.core.schema import Schema
from c45py.core.text import shown
from c45py.files.saved.release8.format import MOST_COUNTED, Misfit, Saved, collected_values
from c45py.model.conditions import Condition, Test, TestKind
from c45py.model.ruleset import Rule, Ruleset

if TYPE_CHECKING:
    from c45py.files.saved.release8.records import Records


def rules_chunks(ruleset: Ruleset, schema: Schema) -> Iterator[bytes]:
    """The file's content. The schema is that of the training cases."""
    longest = max((len(rule.conditions) for rule in ruleset.rules), default=0)
    for count, things in (len(ruleset.rules), "rules"), (longest, "conditions in a rule"):
        if count > MOST_COUNTED:
            raise InputError(
                f"there are {count:,} {things}, and release 8's file can hold {MOST_COUNTED:,}; use `c45py learn`"
            )
    yield struct.pack("<hh", len(ruleset.rules), ruleset.default)
    for rule in ruleset.rules:
        conditions = b"".join([_condition_bytes(condition, schema) for condition in rule.conditions])
        yield struct.pack("<h", len(rule.conditions)) + conditions + struct.pack("<hf", rule.label, rule.error)
    yield collected_values(schema)


def _condition_bytes(condition: Condition, schema: Schema) -> bytes:
    kind, attribute, branches, cut, groups = condition.test
    set_size = (len(schema.attributes[attribute].values) >> 3) + 1
    # The file counts values and branches from 1.
    value_sets = b"".join([sum(2 << value for value in group).to_bytes(set_size, "little") for group in groups])
    return struct.pack("<hhhf", kind, attribute, branches, cut) + value_sets + struct.pack("<h", condition.branch + 1)


def decoded_rules(file: Saved) -> Ruleset:
    from c45py.files.saved.release8.records import Records

    records = Records(file, 0)
    count, default = records.short(), records.label()
    rules = tuple(_rule(records, number, file.schema) for number in range(1, count + 1))
    if records.at < file.end:
        raise Misfit("something else follows the rules")
    return Ruleset(rules, default)


def _rule(records: "Records", number: int, schema: Schema) -> Rule:
    conditions = tuple([_condition(records, schema) for _ in range(records.short())])
    label, error = records.label(), records.figure()
    if not 0 <= error <= 1:
        raise Misfit(f"the error rate of rule {number} is impossible")
    return Rule(number, conditions, label, error)


def _condition(records: "Records", schema: Schema) -> Condition:
    kind = records.short()
    records.test(kind)
    attribute = schema.attributes[records.attribute]
    cut = records.figure()
    groups: list[list[int]] = []
    if kind == TestKind.GROUPS:
        branch_of = np.zeros(len(attribute.values), np.int32)
        records.groups(view(branch_of), 0)
        groups = [np.flatnonzero(branch_of == branch).tolist() for branch in range(records.branches)]
    branch = records.short() - 1
    if not 0 <= branch < records.branches:
        raise Misfit(f"it asks for a branch that a test of {shown(attribute.name)} lacks")
    return Condition(Test(TestKind(kind), records.attribute, records.branches, cut, tuple(map(tuple, groups))), branch)
