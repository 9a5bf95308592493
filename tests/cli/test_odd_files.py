"""Every command, on files at the edge of what is a problem."""

import random

import pytest

NOISE = random.Random(1).randbytes(3000)
NEEDING_A_MODEL = {"consult", "predict", "export"}


def refusals(outcomes):
    return {name: outcome.err for name, outcome in outcomes.items() if outcome.status}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"names": ""}, "t.names:1: there are no names"),
        ({"names": NOISE}, "t.names:1: this is not UTF-8 text"),
        ({"names": "y, n.\n"}, "t.names:1: there is no attribute"),
        ({"names": "y, n.\nx: continuous.\n\x1b[2J"}, "t.names:3: `\\x1b[2J` is not a declaration"),
        ({"data": ""}, "t.data: there are no cases"),
        ({"data": NOISE}, "t.data:1: this is not UTF-8 text"),
    ],
)
def test_what_is_no_problem_is_refused(everything, problem, folder, files, message):
    for name, outcome in everything(problem(**files)).items():
        assert (outcome.status, outcome.out) == (1, "")
        assert outcome.err.startswith(message) or ("data" in files and name in NEEDING_A_MODEL)
    assert sorted(path.name for path in folder.iterdir()) == ["data", "t.data", "t.names", "t.test"]


def test_an_empty_test_file_is_refused_by_those_that_would_evaluate_on_it(c45py, everything, problem):
    c45py("tree", "-f", problem(test=""))
    message = "t.test: there are no cases; add some, or leave out --unseen and --test\n"
    refusing = ["tree", "rules", "learn", "regress", "cluster", "version-space"]
    assert refusals(everything()) == dict.fromkeys(refusing, message)


@pytest.mark.parametrize(
    ("files", "refusing"),
    [
        ({"data": "1,a,y", "test": "1,a,y"}, {"cluster"}),
        ({"names": "y.\nx: continuous.\nv: a, b.", "data": "1,a,y\n2,b,y", "test": "1,a,y"}, set()),
        ({"data": "?,?,y\n?,?,n"}, {"cluster", "regress"}),
    ],
    ids=["one case", "one class", "nothing known"],
)
def test_the_smallest_problems(everything, problem, files, refusing):
    assert set(refusals(everything(problem(**files)))) == refusing


@pytest.mark.parametrize("stem", ["a b", "caf\udce9", "50%s{0}"])
def test_any_stem_will_do(everything, problem, stem):
    plain, odd = everything(problem("plain")), everything(problem(stem))
    assert not refusals(odd)
    for name in plain.keys() - {"compare"}:  # which reports its times
        assert odd[name].out == plain[name].out.replace("plain", stem)


@pytest.mark.parametrize("file", ["names", "data", "csv"])
def test_a_huge_line_gets_a_short_message(c45py, problem, file):
    problem(**{file: "x" * 3_000_000})
    outcome = c45py("tree", "-f", "t.csv" if file == "csv" else "t")
    assert outcome.status == 1 and outcome.err.startswith(f"t.{file}:1: ") and len(outcome.err) < 300


def test_a_mostly_empty_last_column_is_doubted_as_the_class(c45py, write):
    write(csv="x,sold,remark\n1,y,\n2,y,\n3,n,late\n")
    assert "if the class is not `remark`, name it with --target" in c45py("tree", "-f", "t.csv").err


def test_dates_in_a_form_that_is_not_inferred_are_pointed_out(c45py, write):
    write(csv="day,sold\n" + "".join(f"2020-W{i % 12 + 1}-{i % 7 + 1},{'yn'[i % 2]}\n" for i in range(100)))
    assert "`day` has 84 different values in 100 rows" in c45py("tree", "-f", "t.csv").err
    assert not c45py("tree", "-f", "t.csv", "--nominal", "day").err


def test_new_cases_in_another_encoding(c45py, write):
    table = "größe,sold\n1,y\n2,y\n3,n\n4,n\n"
    c45py("tree", "-f", write(csv=table) + ".csv")
    write("new", csv=table.encode("cp1252"))
    assert "--encoding" in c45py("predict", "-f", "t.csv", "new.csv").err
    assert "errors 0" in c45py("predict", "-f", "t.csv", "new.csv", "--encoding", "cp1252").err
