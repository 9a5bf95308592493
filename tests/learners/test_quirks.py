"""Release 8's faults stay where there is something to diff, and nowhere else."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

import c45py as api
from c45py.core.arrays import view
from c45py.rules.coding import fisher_factorials
from c45py.rules.generalising.significance import significance
from tests.export.samples import awkward_cases

XOR = ["0,0,n"] * 60 + ["0,1,y"] * 30 + ["1,0,y"] * 50 + ["1,1,n"] * 40
ONE_NUMBER = "y, n.\nx: continuous."


def halves(values):
    return "".join(f"{value:.9g},{'ny'[i >= len(values) / 2]}\n" for i, value in enumerate(values))


@pytest.mark.parametrize(("count", "top"), [(1000, 0.001), (2_000_000, 1)])
def test_dense_values_in_memory_can_be_cut(count, top):
    x = np.linspace(0, top, count)[:, None]
    model = api.fit(x, classes=x[:, 0] > top / 2)
    assert model.model.size == 3
    assert (model.predict(x) == (x[:, 0] > top / 2)).all()


def test_neighbouring_floats_can_be_cut_apart():
    x = (np.float32(1000).view(np.int32) + np.arange(4, dtype=np.int32).repeat(5)).view(np.float32)[:, None]
    for last in range(3):
        above = x[:, 0] > x[5 * last, 0]
        assert (api.fit(x, classes=above).predict(x) == above).all()


def test_a_long_run_of_close_values_is_cut_in_release_8s_files_too(c45py, write):
    outcome = c45py("tree", "-f", write(names=ONE_NUMBER, data=halves(np.linspace(0, 0.001, 1000))))
    assert ("0( 0.0%)" in outcome.out, outcome.err) == (True, "")


def test_a_short_run_keeps_release_8s_answer_with_a_note_and_learn_cuts_it(c45py, write):
    stem = write(names=ONE_NUMBER, data=halves(np.linspace(0, 0.0001, 50)))
    outcome = c45py("tree", "-f", stem)
    assert "25(50.0%)" in outcome.out and "`c45py learn`" in outcome.err
    assert ": n (25.0" in c45py("learn", "tree", "-f", stem).out


def test_mirror_image_rules_survive_except_in_release_8s_files(c45py, write):
    write(csv="\n".join(["a,b,class", *XOR]), names="n, y.\na: continuous.\nb: continuous.", data="\n".join(XOR))
    reports = {}
    for stem in "t", "t.csv":
        c45py("tree", "-f", stem)
        reports[stem] = c45py("rules", "-f", stem).out
    assert "errors 0 (0.0%)" in reports["t.csv"] and reports["t.csv"].count("->  class") == 4
    assert "errors 40 (22.2%)" in reports["t"]


def test_a_cut_prints_with_the_digits_that_it_needs(c45py, write):
    rows = "1234567,n\n1234568,y\n" * 5
    write(csv="x,class\n" + rows, names=ONE_NUMBER, data=rows)
    for stem, cut in ("t", "1.23457e+06"), ("t.csv", "1234567"):
        assert f"x <= {cut} :" in c45py("tree", "-f", stem).out
        assert f"x <= {cut}\n" in c45py("rules", "-f", stem).out
        assert "x <= 1234567 :" in c45py("export", "-f", stem).out


def test_grouping_lowers_the_least_number_of_cases_only_in_release_8s_files(c45py, write):
    rows = "".join(f"{'?' if i < 12 else 'pqr'[i % 3]},{i},{'yn'[i >= 12 or i == 0]}\n" for i in range(40))
    write("u", csv="v,x,class\n" + rows, names="n, y.\nv: p, q, r.\nx: continuous.", data=rows)
    assert "(1.0)" in c45py("tree", "-f", "u", "-s", "-m3").out
    assert "(1.0)" not in c45py("tree", "-f", "u.csv", "-s", "-m3").out


@given(st.lists(st.integers(1, 40), min_size=4, max_size=4))
def test_fishers_test_is_exact(cells):
    wrong, right, barred_wrong, barred_right = cells
    factorials = view(fisher_factorials(sum(cells), release8=False))
    ours = significance(factorials, wrong + right, wrong, barred_wrong + barred_right, barred_wrong)
    sides = [fisher_exact([cells[:2], cells[2:]], side).pvalue for side in ("less", "greater")]
    leaning = wrong * barred_right - right * barred_wrong
    assert ours in [pytest.approx(p, rel=1e-5) for p in (sides if not leaning else [sides[leaning > 0]])]


@given(st.integers(0, 1000), st.sampled_from(["tree", "rules"]), st.booleans())
def test_no_model_depends_on_the_order_of_the_cases(seed, learner, groups):
    cases = awkward_cases(seed, 200)
    shuffled = cases.take(np.random.default_rng(seed).permutation(len(cases)))
    first, second = (api.fit(each, learner, groups=groups).export("json") for each in (cases, shuffled))
    assert first == second


def test_a_tables_report_leaves_nothing_out(c45py, write):
    write(csv="x,class\n" + "".join(f"{i},c{i // 6 % 30}\n" for i in range(180)))
    outcome = c45py("tree", "-f", "t.csv", "--test", "t.csv")
    assert ("(ad): class c9" in outcome.out, outcome.err) == (True, "")


def test_a_tables_consultation_takes_probabilities_that_sum_to_one(c45py, write):
    write(csv="v,class\n" + "a,y\nb,n\n" * 5)
    c45py("tree", "-f", "t.csv")
    assert "y  CF = 0.60" in c45py("consult", "-f", "t.csv", stdin="a:0.6, b:0.4\nq\n").out


def test_no_attributes_scale_affects_another_in_naive_bayes():
    random = np.random.default_rng(0)
    classes = random.integers(2, size=500)
    x = np.column_stack([classes * 4 + random.normal(size=500), random.uniform(1.5e9, 1.7e9, 500)])
    assert (api.fit(x, "bayes", classes=classes).predict(x) != classes).mean() < 0.04


@pytest.mark.parametrize("command", ["tree -c 0.25", "xval -c 0.25", "learn tree -c 0.25", "compare --learners"])
def test_a_confidence_that_looks_like_a_share_gets_a_note(c45py, command):
    outcome = c45py(*command.split(), *["tree -c 0.25"] * command.startswith("compare"), "-f", "data/iris")
    assert outcome.err == "note: --confidence is in percent, so 0.25 means 0.25%; 25 means 25%\n"
