"""Saved models, against files that are put together here field by field."""

import struct
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from c45py.core.errors import InputError
from c45py.core.schema import Attribute, Kind, Schema
from c45py.files.saved.models import load_beside
from c45py.files.saved.release8.codec import tree_chunks
from c45py.files.saved.release8.format import check_savable
from c45py.files.saved.release8.rules import rules_chunks
from c45py.files.source import Source
from c45py.model.classify import classify
from c45py.model.conditions import Condition, Test, TestKind
from c45py.model.ruleset import Rule, Ruleset
from c45py.model.tree import Tree
from c45py.report.rules.text import ruleset_text
from c45py.report.tree import tree_text

TOWNS = ("Zürich", "a", "", "ab", "caf\udce9", "x" * 300, "g", "h", "i")
SIZE = Attribute("size", Kind.CONTINUOUS)
COLOUR = Attribute("colour", Kind.NOMINAL, ("red", "tan", "blue"))
TOWN = Attribute("town", Kind.NOMINAL, collected=True, limit=20)
DECLARED = Schema((SIZE, TOWN, COLOUR, replace(TOWN, name="never met")), ("no", "yes"))
TRAINED = replace(DECLARED, attributes=(SIZE, replace(TOWN, values=TOWNS), *DECLARED.attributes[2:]))
in_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def read_tree(stem, schema):
    model = load_beside(Source(stem), "tree", schema)
    return model.tree, model.schema


def read_unpruned(stem, schema):
    model = load_beside(Source(stem), "unpruned", schema)
    return [trial.unpruned for trial in model.trials], model.schema


def read_rules(stem, schema):
    model = load_beside(Source(stem), "rules", schema)
    return model.ruleset, model.schema


def node(kind, label, no, yes):
    return struct.pack("<hhffff", kind, label, no + yes, min(no, yes), no, yes)


TOWN_GROUPS = bytes([0b0000_0110, 0b10, 0b0000_1000, 0b01])  # the 1st, 2nd and 9th; the 3rd and 8th
NODES = b"".join(
    [
        node(2, 1, 6, 9) + struct.pack("<hhfff", 0, 2, -1.5, -2, 1),
        node(1, 0, 4, 3) + struct.pack("<hh", 2, 3),
        node(0, 0, 4, 0) + node(0, 1, 0, 3) + node(0, 0, 0, 0),
        node(3, 1, 2, 6) + struct.pack("<hh", 1, 2) + TOWN_GROUPS,
        node(0, 0, 2, 1) + node(0, 1, 0, 5),
    ]
)
VALUES = [town.encode("utf-8", "surrogateescape") + b"\0" for town in TOWNS]
COLLECTED = struct.pack("<hh", 9, 3) + b"".join(struct.pack("<i", len(v)) + v for v in VALUES) + bytes(4)
TREE = b"\n" + NODES + COLLECTED
RULES = b"".join(
    [
        struct.pack("<hh", 2, 1),
        struct.pack("<h hhhfh hhhfh hf", 2, *(2, 0, 2, -1.5, 1), *(1, 2, 3, 0, 3), 0, 0.25),
        struct.pack("<h hhhf", 1, 3, 1, 2, 0) + TOWN_GROUPS + struct.pack("<h hf", 2, 1, 0.125),
        COLLECTED,
    ]
)
READERS = {"tree": (read_tree, TREE), "unpruned": (read_unpruned, TREE * 2), "rules": (read_rules, RULES)}


def test_a_tree_is_read_and_written_field_by_field(write):
    tree, schema = read_tree(write(tree=TREE), DECLARED)
    assert schema == TRAINED
    assert b"".join(tree_text(tree, schema)).decode().splitlines()[2:-1] == [
        "size <= -1.5 [-2,1]:",
        "|   colour = red: no (4.0)",
        "|   colour = tan: yes (3.0)",
        "|   colour = blue: no (0.0)",
        "size > -1.5 [-2,1]:",
        "|   town in {Zürich,a,i}: no (3.0/1.0)",
        "|   town in {,h}: yes (5.0)",
    ]
    assert b"".join(tree_chunks([tree], schema)) == TREE


@pytest.mark.parametrize("size", [1, 5, 23])
def test_a_file_is_read_a_block_at_a_time(write, monkeypatch, size):
    monkeypatch.setattr("c45py.files.saved.release8.records.BLOCK_BYTES", size)
    trees, schema = read_unpruned(write(unpruned=TREE * 2), DECLARED)
    assert b"".join(tree_chunks(trees, schema)) == TREE * 2


@pytest.mark.parametrize(
    "test",
    [
        node(2, 0, 2, 1) + struct.pack("<hhfff", 0, 2, 1, 1, 1),
        node(3, 1, 2, 6) + struct.pack("<hh", 1, 2) + TOWN_GROUPS,
    ],
    ids=["more nodes", "more groups"],
)
def test_a_file_that_is_rewritten_between_the_two_passes_is_refused(write, monkeypatch, test):
    stem, later = write(tree=b"\n" + NODES + bytes(2 * len(test)) + COLLECTED), b"\n" + 2 * test + NODES + COLLECTED
    monkeypatch.setattr("c45py.files.saved.release8.records.BLOCK_BYTES", 1)
    blank = Tree.blank
    monkeypatch.setattr(Tree, "blank", lambda *sizes: write(tree=later) and blank(*sizes))
    with pytest.raises(InputError, match="it changed while"):
        read_tree(stem, DECLARED)


def test_a_class_far_heavier_than_its_node_is_refused(write):
    with pytest.raises(InputError, match="a weight in it is impossible"):
        read_tree(write(tree=b"\n" + struct.pack("<hhffff", 0, 0, 1e-45, 0, 1, 2) + COLLECTED), DECLARED)


def test_each_trial_has_its_tree(write):
    trees, schema = read_unpruned(write(unpruned=TREE + b"\n" + node(0, 1, 1, 2) + COLLECTED), TRAINED)
    assert [tree.size for tree in trees] == [8, 1]
    assert b"".join(tree_chunks(trees, schema)) == Path("t.unpruned").read_bytes()


def test_rules_are_read_and_written_field_by_field(write):
    small = Condition(Test(TestKind.THRESHOLD, 0, 2, -1.5), 0)
    blue = Condition(Test(TestKind.VALUE, 2, 3), 2)
    towns = Condition(Test(TestKind.GROUPS, 1, 2, groups=((0, 1, 8), (2, 7))), 1)
    ruleset = Ruleset((Rule(1, (small, blue), 0, 0.25), Rule(2, (towns,), 1, 0.125)), 1)
    assert read_rules(write(rules=RULES), DECLARED) == (ruleset, TRAINED)
    assert b"".join(rules_chunks(ruleset, TRAINED)) == RULES


@in_one_folder
@given(st.lists(st.lists(st.text("a\x01\x02é", max_size=3), max_size=4).map(tuple), min_size=1, max_size=3))
def test_collected_values_are_found_from_the_end(write, value_lists):
    declared = Schema((TOWN,) * len(value_lists), ("no", "yes"))
    trained = replace(declared, attributes=tuple(replace(TOWN, values=values) for values in value_lists))
    stem = write(rules=b"".join(rules_chunks(Ruleset((), 1), trained)))
    assert read_rules(stem, declared)[1] == trained


def test_a_tree_deeper_than_any_stack_spans_many_chunks(write):
    step = node(2, 0, 2, 1) + struct.pack("<hhfff", 0, 2, 1, 1, 1) + node(0, 0, 1, 0)
    content = b"\n" + step * 6000 + node(0, 1, 0, 1) + COLLECTED
    tree, schema = read_tree(write(tree=content), DECLARED)
    assert b"".join(tree_chunks([tree], schema)) == content


@pytest.mark.parametrize("suffix", ["tree", "rules"])
def test_every_truncation_is_refused(write, suffix):
    read, content = READERS[suffix]
    for size in range(len(content)):
        with pytest.raises(InputError, match=rf"\.{suffix}: it is damaged, .* `c45py {suffix} -f t{size}` makes it"):
            read(write(f"t{size}", **{suffix: content[:size]}), DECLARED)


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize(
    "other",
    [
        replace(DECLARED, classes=("no",)),
        replace(DECLARED, attributes=(COLOUR, *DECLARED.attributes[1:])),
        replace(DECLARED, attributes=(SIZE, TOWN, SIZE, TOWN)),
        replace(DECLARED, attributes=(SIZE, TOWN, replace(COLOUR, values=("red", "tan")), TOWN)),
        replace(DECLARED, attributes=(SIZE, TOWN, Attribute("colour", Kind.IGNORED), TOWN)),
        replace(DECLARED, attributes=(SIZE, TOWN, COLOUR)),
        replace(DECLARED, attributes=(SIZE, replace(TOWN, values=TOWNS[::-1]), COLOUR, TOWN)),
    ],
)
def test_a_model_for_other_names_or_data_is_refused(write, suffix, other):
    read, content = READERS[suffix]
    with pytest.raises(InputError, match=r"not saved for t\.names"):
        read(write(**{suffix: content}), other)


@pytest.mark.parametrize("content", [RULES, TREE * 2, b"Decision Tree:\n", b"\n" + b"\xff" * 99 + COLLECTED])
def test_another_kind_of_file_is_no_tree(write, content):
    with pytest.raises(InputError, match="it is damaged"):
        read_tree(write(tree=content), DECLARED)


@pytest.mark.parametrize(("suffix", "command"), [("tree", "tree"), ("unpruned", "tree"), ("rules", "rules")])
def test_a_missing_model_names_the_command_that_makes_it(folder, suffix, command):
    with pytest.raises(InputError, match=f"my t.{suffix}: there is no such file; `c45py {command} -f 'my t'` makes"):
        READERS[suffix][0]("my t", DECLARED)


@settings(in_one_folder, max_examples=400)
@given(
    st.sampled_from(list(READERS)),
    st.lists(st.tuples(st.integers(0, len(NODES)), st.integers(0, 2), st.binary(max_size=2)), min_size=1, max_size=3),
)
def test_a_spoilt_model_is_refused_or_safe_to_use(write, suffix, edits):
    read, content = READERS[suffix]
    for place, removed, inserted in edits:
        content = content[:place] + inserted + content[place + (len(inserted) if removed else 0) :]
    Path(f"t.{suffix}").unlink(missing_ok=True)  # overwriting a file waits for the disk
    with suppress(InputError):
        model, schema = read(write(**{suffix: content}), DECLARED)
        if suffix == "rules":
            assert "Default class" in ruleset_text(model, schema)
            return
        cases = np.array([[0, 8, 2, np.nan], [-9, 4, 0, np.nan], [np.nan] * 4], np.float32)
        for tree in model if suffix == "unpruned" else [model]:
            assert set(classify(tree, cases)) <= {0, 1}
            assert b"".join(tree_text(tree, schema)).endswith(b"\n\n")


def test_counts_that_the_format_cannot_hold_are_refused():
    names = tuple(map(str, range(32_768)))
    check_savable(Schema((replace(COLOUR, values=names[1:]),) * 2, names[1:]), "t.names")
    for schema, things in [
        (Schema((SIZE,), names), "classes"),
        (Schema((SIZE,) * 32_768, ("a", "b")), "attributes"),
        (Schema((replace(COLOUR, values=names),), ("a", "b")), "values of `colour`"),
    ]:
        with pytest.raises(InputError, match=f"t.names: there are 32,768 {things}, and release 8's files can hold"):
            check_savable(schema, "t.names")
    with pytest.raises(InputError, match="32,768 rules"):
        list(rules_chunks(Ruleset((Rule(1, (), 0, 0),) * 32_768, 0), TRAINED))
