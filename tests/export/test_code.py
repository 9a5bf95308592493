"""Exported SQL and Python, run for real."""

import sqlite3

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from c45py import load_model
from c45py.core.cases import Cases
from c45py.export.formats import export_text
from c45py.model.classify import classify
from c45py.model.ruleset import Rule, Ruleset
from c45py.model.tree import Tree
from tests.export.engines import ENGINES, assert_agrees, in_duckdb, in_python, in_sqlite
from tests.export.samples import awkward_cases, chain, fan, model_of, rules_from, unpruned_tree

every_engine = pytest.mark.parametrize("engine", ENGINES)
CUT_AT_A_TENTH = {"names": "y, n.\nx: continuous.", "data": "0.1,y\n0.1,y\n0.3,n\n0.3,n\n0.3,n\n"}
# Of two y and three n: the step from the root's shares to a pure leaf's is divided by 1 + √5 / 5.
SURE_Y, SURE_N = ("y", round(0.4 + 0.6 / (1 + 5**-0.5), 6)), ("n", round(0.6 + 0.4 / (1 + 5**-0.5), 6))


@pytest.fixture
def answers(c45py, write):
    """Learns a tree, exports it, and runs the export on some rows."""

    def run(engine, files, columns, rows):
        language, execute = ENGINES[engine]
        assert c45py("tree", "-f", write(**files)).status == 0
        return [row[:2] for row in execute(c45py("export", "-f", "t", "--to", language).out, columns, rows)]

    return run


@every_engine
@pytest.mark.parametrize("seed", range(4))
def test_trees_and_rules_agree_with_the_classifier(engine, seed):
    training, new = awkward_cases(seed), awkward_cases(seed + 100, 150, unknown=0.4)
    tree = unpruned_tree(training, groups=seed > 1)
    assert_agrees(engine, tree, training.schema, new)
    assert_agrees(engine, rules_from(tree, seed), training.schema, new)


@every_engine
@pytest.mark.parametrize("seed", [1, 2])
def test_costs_hold_in_the_code(engine, seed):
    training, costs = awkward_cases(seed), np.array([[0, 7.3, 1], [1.1, 0, 0.4], [2.9, 5.3, 0]])
    tree = unpruned_tree(training)
    for model in tree, rules_from(tree, seed):
        assert_agrees(engine, model, training.schema, awkward_cases(seed + 100, 150, unknown=0.4), costs)


@every_engine
def test_a_tie_that_rounding_breaks_is_broken_the_same_way(engine):
    blank = np.full((1, 4), np.nan, np.float32)
    for seed in range(0, 100, 2):
        cases = awkward_cases(seed)
        tree = unpruned_tree(cases)
        if classify(tree, blank)[0] == 1:  # both are 1/2 in exact arithmetic, where the first would win
            return assert_agrees(engine, tree, cases.schema, Cases(cases.schema, blank, cases.labels[:1]))
    pytest.fail("no seed gave such a tie")


@every_engine
def test_a_tie_of_expected_costs_goes_to_the_first_class(c45py, write, engine):
    # For a blank row both classes cost 0.3 * 8/11 = 0.8 * 3/11, but in doubles the second is the cheaper.
    write(csv="u,c\n" + "a,no\n" * 8 + "b,yes\n" * 3)
    assert c45py("learn", "tree", "-f", "t.csv", "--miss", "no=0.3", "--miss", "yes=0.8", "-o", "t.model").status == 0
    assert load_model("t.model").predict({"u": None}).tolist() == ["no"]
    language, run = ENGINES[engine]
    assert run(c45py("export", "--model", "t.model", "--to", language).out, {"u": "TEXT"}, [(None,)])[0][0] == "no"


@every_engine
@pytest.mark.parametrize("shape", [chain, fan])
def test_no_limit_on_nesting_or_on_columns_is_met(engine, shape):
    tree, cases = shape(300 if engine == "duckdb" or (engine, shape) == ("postgresql", chain) else 2100)
    assert_agrees(engine, tree, cases.schema, cases)


@every_engine
def test_models_with_no_tests(engine):
    cases = awkward_cases(0, 3)
    leaf = Tree.blank(1, 3).with_class_weights(np.eye(1, 3))
    leaf.weight[0] = 1
    for model in leaf, Ruleset((), 2), Ruleset((Rule(1, (), 1, 0.25),), 2):
        assert_agrees(engine, model, cases.schema, cases)


@every_engine
def test_an_unknown_or_unseen_value_is_shared_among_the_branches(answers, engine):
    files = {"names": "y, n.\nv: a, b.", "data": "a,y\n" * 2 + "b,n\n" * 3}
    assert answers(engine, files, {"v": "TEXT"}, [(None,), ("?",), ("c",)]) == [("n", 0.6)] * 3


@every_engine
def test_a_value_with_no_cases_gets_the_parents_class(answers, engine):
    files = {"names": "n, y.\nv: a, b, c.", "data": "a,y\n" * 3 + "b,n\n" * 2}
    assert answers(engine, files, {"v": "TEXT"}, [("c",)]) == [("y", 0.6)]


@every_engine
@pytest.mark.parametrize("kind", ["DOUBLE", "REAL", "TEXT", "DECIMAL(9, 8)"])
def test_a_tenth_is_at_the_cut_of_float32_a_tenth(answers, engine, kind):
    rows = [("0.1",), ("0.10000001",), (None,)]
    assert answers(engine, CUT_AT_A_TENTH, {"x": kind}, rows) == [SURE_Y, SURE_N, ("n", 0.6)]


@every_engine
def test_text_that_stands_for_no_number_is_unknown(answers, engine):
    rows = [("",), ("?",), ("NA",), (" NaN",)]
    assert answers(engine, CUT_AT_A_TENTH, {"x": "TEXT"}, rows) == [("n", 0.6)] * 4


@every_engine
@pytest.mark.parametrize("kind", ["INTEGER", "DOUBLE", "TEXT"])
def test_nominal_codes_match_in_a_column_of_any_type(answers, engine, kind):
    files = {"names": "y, n.\nv: 1, 2.", "data": "1,y\n" * 2 + "2,n\n" * 3}
    rows = [(1,), (1 if kind == "INTEGER" else 1.0,), (3,)]
    assert answers(engine, files, {"v": kind}, rows) == [SURE_Y, SURE_Y, ("n", 0.6)]


def test_nan_and_its_relatives_are_unknown(answers):
    assert answers("duckdb", CUT_AT_A_TENTH, {"x": "DOUBLE"}, [("NaN",)]) == [("n", 0.6)]
    assert answers("python", CUT_AT_A_TENTH, ["x"], [(np.nan,), (np.float32("nan"),), (pd.NA,)]) == [("n", 0.6)] * 3
    assert answers("python", CUT_AT_A_TENTH, [], [()]) == [("n", 0.6)]


@given(st.floats(-(2.0**126), 2.0**126, width=32))
def test_the_doubles_around_any_cut_take_the_branch_of_their_float32(cut):
    tree, cases = chain(1)
    tree.cut[0] = cut
    halfway = (cut + float(np.nextafter(np.float32(cut), np.float32(np.inf)))) / 2
    numbers = [cut, float(np.nextafter(halfway, -np.inf)), halfway, float(np.nextafter(halfway, np.inf))]
    expected = ["even" if np.float32(number) <= cut else "odd" for number in numbers]
    for language, run in ("sql", in_sqlite), ("python", in_python):
        code = "".join(export_text(model_of(tree, cases.schema), language))
        assert [row[0] for row in run(code, {"x": "DOUBLE"}, [(number,) for number in numbers])] == expected


@every_engine
def test_names_stay_text(c45py, write, engine):
    columns = {"=a\"b'c<d--e": "TEXT", "age (years)": "DOUBLE", "age-years": "DOUBLE"}
    rows = [("it's", 1, 1), ("it's", 9, 1), ("it's", 9, 9), ('a\\"\nb', 9, 9)]
    classes = ["'); --", '"""', "<=50K", "-1"]
    table = pd.DataFrame([(*row, name) for row, name in zip(rows, classes, strict=True)] * 4, columns=[*columns, "c"])
    table.to_csv("t.csv", index=False)
    assert c45py("tree", "-f", "t.csv").status == 0
    language, run = ENGINES[engine]
    assert [row[0] for row in run(c45py("export", "-f", "t.csv", "--to", language).out, columns, rows)] == classes


def test_sql_reads_any_table_and_keeps_columns(c45py, write):
    c45py("tree", "-f", write(**CUT_AT_A_TENTH))
    query = c45py("export", "-f", "t", "--to", "sql", "--table", "main.new rows", "--keep", "id").out
    database = sqlite3.connect(":memory:")
    database.executescript(
        f"""CREATE TABLE "new rows" (class, x, id); INSERT INTO "new rows" VALUES ('y', 5, 'b'), ('n', 0, 'a');
        CREATE VIEW scored AS {query}"""
    )
    assert database.execute("SELECT id, class FROM scored").fetchall() == [("b", "n"), ("a", "y")]
    database.close()


def test_a_missing_column_is_an_error_and_not_a_string(answers):
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        answers("sqlite", CUT_AT_A_TENTH, {"z": "DOUBLE"}, [(1,)])


def test_attributes_that_sql_cannot_tell_apart_are_refused(c45py, write):
    c45py("tree", "-f", write(names="y, n.\nx: a, b.\nX: a, b.", data="a,a,y\n" * 2 + "b,a,n\n" * 2))
    refusal = c45py("export", "-f", "t", "--to", "sql")
    assert (refusal.status, refusal.out) == (1, "")
    assert "could not tell the attribute `x` from another" in refusal.err
    assert in_python(c45py("export", "-f", "t", "--to", "python").out, ["x", "X"], [("b", "a")])[0][0] == "n"


def test_a_deep_tree_runs_in_duckdb_past_its_limit_on_expressions():
    tree, cases = chain(1100)
    assert in_duckdb("".join(export_text(model_of(tree, cases.schema), "sql")), {"x": "DOUBLE"}, [(13,)])[0][0] == "odd"
