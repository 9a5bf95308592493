"""What a column is taken to hold, and what a model remembers of that."""

import shlex

import pandas as pd
import pytest

from c45py import api
from c45py.estimators import C45Classifier
from tests.export.engines import in_python, in_sqlite
from tests.files.tables.one_column import attribute, exported_classes, labelled


def test_a_decimal_comma_that_was_found_reaches_exports_and_is_not_forced_on_files(learn, predict):
    learn("x;c\n" + "70,5;low\n70,75;high\n70,25;low\n" * 4)
    assert predict("x;z\n70,5;0\n70,75;0\n")[0] == ["low", "high"]
    assert predict("x,z\n70.5,0\n70.75,0\n1.200,0\n")[0] == ["low", "high", "low"]
    assert exported_classes(["70,5", "70,75", "70.75", "1.200"]) == [["low", "high", "high", "low"]] * 3


def test_classes_in_memory_keep_their_letter_case():
    rows, labels = [[0], [1], [2]] * 4, ["Yes", "yes", "no"] * 4
    estimator = C45Classifier().fit(rows, labels)
    assert list(estimator.classes_) == sorted(set(labels))
    assert list(estimator.predict(rows)) == list(api.fit(rows, classes=labels).predict(rows)) == labels


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_new_cases_may_have_the_encoding_of_the_models_table(learn, predict, encoding):
    learn(("café,c\n" + "crème,a\nthé,b\nthé,b\n" * 3).encode("cp1252"), "--encoding", "cp1252")
    assert predict("café,z\ncrème,0\nthé,0\n".encode(encoding)) == (["a", "b"], "")


def with_column(name, cells):
    return f"{name},z,c\n" + "".join(f"{cell},{i % 3},{'ab'[i % 2]}\n" for i, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("name", "cells", "ignored"),
    [
        *((name, range(500, 800, 10), True) for name in ("Id", "customer_id", "PassengerId", "#", "Sl.No")),
        ("id", range(900_000_000, 900_000_300), True),
        ("n", range(1, 31), True),
        ("paid", range(500, 800, 10), False),
        ("year", range(1990, 2020), False),
        ("shop_id", [1, 2, 3] * 10, False),
    ],
)
def test_whole_number_ids_are_ignored(learn, name, cells, ignored):
    assert ("is an id" in learn(with_column(name, cells)).err) == ignored
    assert attribute(name).kind.value == ("ignore" if ignored else "continuous")
    assert "is an id" not in learn(with_column(name, cells), "--continuous", name).err
    assert attribute(name).kind.value == "continuous"


def test_a_frames_ids_are_ignored_too():
    frame = pd.DataFrame({"id": range(10), "z": 1, "c": list("ab") * 5})
    with pytest.warns(UserWarning, match="is an id"):
        assert api.load(frame).schema.attributes[0].kind.value == "ignore"
    assert api.load(frame, continuous="id").schema.attributes[0].kind.value == "continuous"


def test_codes_keep_their_leading_zeros(learn):
    text = with_column("x", ["90210"] * 9 + ["02134", '"00501"'] * 3)
    learn(text)
    assert attribute().values == ("00501", "02134", "90210")
    learn(text, "--continuous", "x")
    assert attribute().kind.value == "continuous"


def test_unknown_words_and_open_bounds(learn, predict):
    text = "x,c\n" + "1,a\n2,b\n2,b\n" * 9 + "tba,b\n"
    assert "--unknown tba" in learn(text).err
    assert learn(text + "None,b\n<NA>,b\n", "--unknown", "tba").status == 0
    cells = ["1", "tba", "TBA", "None", "<NA>", "0+"]
    classes, notes = predict(with_column("x", cells))
    assert classes == list("abbbbb")
    assert "`0+`" in notes
    assert exported_classes(cells) == [classes] * 3


def test_a_class_that_is_named_but_not_last_is_asked_for(learn):
    text = "Label,x,c\n" + "p,1,a\nq,2,b\n" * 3
    assert "say which with --target" in learn(text).err
    assert learn(text, "--target", "c").status == 0


@pytest.mark.parametrize(
    ("cells", "numbers", "cut"),
    [
        (["-2%", "83.7%", "90%", "100%"], [-2, 83.7, 90, 100], "83.7%"),
        (["-$5", "$2,905.73", "$3,000", "$1,000,000"], [-5, 2905.73, 3000, 1e6], "$2905.73"),
        (["$5", "$2,905", "$3,000", "$4,000"], [5, 2905, 3000, 4000], "$2905"),
        (["7 €", "1 234,50 €", "1.300 €", "2.000,25 €"], [7, 1234.5, 1300, 2000.25], "1234,50 €"),
        (["₹5", "₹2,905", "₹3,000", "₹1,00,000"], [5, 2905, 3000, 100_000], "₹2905"),
        (["7 ₽", "1 234,50 ₽", "1 300 ₽", "2 000 ₽"], [7, 1234.5, 1300, 2000], "1234,50 ₽"),
        ([" $(30.00)", " $-   ", " $4.00 ", " $1,234.50 "], [-30, 0, 4, 1234.5], "$0"),
        (["$ -", " $    4.00 ", " $   50.00 ", " $1,234.50 "], [0, 4, 50, 1234.5], "$ 4"),
        (["-   20,00 € ", " -   € ", " 7,25 € ", " 1.234,50 € "], [-20, 0, 7.25, 1234.5], "0 €"),
        (["-£   20.00 ", " £-   ", " £7.25 ", " £9.00 "], [-20, 0, 7.25, 9], "£ 0"),
        (["$(30.00)", "($3.00)", "$0.00", "$4.00"], [-30, -3, 0, 4], "-$3"),
        (["(30)", "(3)", "0", "4"], [-30, -3, 0, 4], "-3"),
        (["1", "1,5", "2,25", "3"], [1, 1.5, 2.25, 3], "1,5"),
    ],
)
def test_money_and_percents_are_numbers(c45py, learn, predict, cells, numbers, cut):
    assert learn(labelled(cells)).err == ""
    assert f"x <= {cut} " in c45py("tree", "-f", "t.csv").out
    assert predict(labelled(cells))[0] == list("aabb") * 3
    assert exported_classes([*cells, "NA"]) == [list("aabba")] * 3
    assert exported_classes(numbers) == [list("aabb")] * 3
    assert list(api.load_model("m").predict({"x": numbers})) == list("aabb")
    c45py("convert", "t.csv")
    for source in "t.csv", "t", pd.read_csv("t.csv", dtype=str):
        assert api.load(source).values[:4, 0].tolist() == pytest.approx(numbers)


@pytest.mark.parametrize("cells", [["$5", "€6"], ["5%", "0.5"], ["1,200", "3,400"], ["1,5", "2.5"]])
def test_amounts_that_are_in_doubt_are_refused(learn, cells):
    outcome = learn(labelled(cells))
    assert outcome.status == 1
    assert "--decimal" in outcome.err


@pytest.mark.parametrize(
    ("cells", "mark"), [(["950", "1,200", "3,400", "5,000"], "."), (["950", "1.200", "3.400", "5.000"], ",")]
)
def test_grouped_digits_with_a_stated_mark_reach_exports(learn, cells, mark):
    learn(labelled(cells), "--decimal", mark)
    assert exported_classes(cells) == exported_classes([950, 1200, 3400, 5000]) == [list("aabb")] * 3


def test_convert_describes_a_table_that_is_said_to_have_no_class(c45py, write):
    write(csv="x,c\n1,y\n2,n\n2,n\n")
    assert "`c` nominal 0 `n` (2)" in " ".join(c45py("convert", "t.csv", "--describe", "--target", "").out.split())


def test_convert_describes_each_column(c45py, write, folder):
    write(csv="id,price,v,z,c\n1,$5,a,0,y\n2,$7.50,b,0,n\n3,,b,0,n\n4,$6,c,0,n\n5,$6,d,0,y\n")
    lines = [
        " ".join(line.split()) for line in c45py("convert", "t.csv", "--describe", "--ignore", "z").out.split("\n")
    ]
    assert {
        "5 cases",
        "`id` ignored is an id",
        "`price` continuous 1 $5 to $7.50",
        "`v` nominal 0 `b` (2), `a` (1), `c` (1), and 1 more",
        "`z` ignored as asked",
        "`c` class 0 `n` (3), `y` (2)",
    } <= set(lines)
    assert not (folder / "t.names").exists()


@pytest.mark.parametrize("selection", ["attributes included: x.", "Attributes EXCLUDED: v, w."])
def test_c50_attribute_selections_are_obeyed(write, selection):
    write(names=f"c.\nv: a, b.\nc: y, n.\nw: continuous.\nx: continuous.\n{selection}", data="a,y,1,2\nb,n,3,4")
    assert [each.kind.value for each in api.load("t").schema.attributes] == ["ignore", "ignore", "continuous"]


def test_money_may_have_more_spellings_than_a_column_of_words(write):
    write(csv="x,c\n" + "".join(f'"${i:,}.50",{"ab"[i % 2]}\n' for i in range(40_000)))
    assert api.load("t.csv").values[:, 0].tolist() == [i + 0.5 for i in range(40_000)]


def test_a_zero_width_non_joiner_is_drawn_as_it_is(learn):
    learn(labelled(["mi\u200cravam", "raft"]))
    assert "mi\u200cravam" in api.load_model("m").export("dot")


def test_new_cases_may_have_an_unknown_word_of_their_own(c45py, learn, write):
    learn(labelled([1, 2]))
    write("new", csv="x,z\ntba,0\n")
    assert c45py("predict", "--model", "m", "new.csv").status == 1
    assert c45py("predict", "--model", "m", "new.csv", "--unknown", "tba").status == 0


@pytest.mark.parametrize(("word", "above"), [("tba", 3), ("-", 200), ("on request", 40_000)])
def test_a_word_among_amounts_is_named_with_advice_that_works(c45py, write, word, above):
    write(csv="x,c\n" + "".join(f"${n}.50,y\n" for n in range(above)) + f"{word},n\n$7,n\n")
    refusal = c45py("convert", "t.csv", "--target", "c")
    assert refusal.status == 1 and f"`{word}` is not a number" in refusal.err
    advice = shlex.split(refusal.err.partition("give ")[2].partition(" if it means")[0])
    assert advice == ["--unknown", word]
    assert api.load("t.csv", unknown=word).values[-3::2, 0].tolist() == [above - 0.5, 7]


def test_the_amount_with_another_unit_is_the_one_named(c45py, write):
    write(csv="x,c\n" + "".join(f"${n},y\n" for n in range(50)) + "€6,n\n")
    assert "t.csv:52: `€6` in `x`" in c45py("convert", "t.csv").err


def test_one_value_keeps_its_usual_spelling(write):
    write(csv="v,c\nPLUS,Yes\nplus,yes\nplus,yes\n1.0,NO\n1.0,No\n1,No\nplus,No\n")
    schema = api.load("t.csv").schema
    assert (schema.attributes[0].values, schema.classes) == (("1", "plus"), ("No", "yes"))


@pytest.mark.parametrize("odd", ["on hold.", "on  hold", "\uff4f\uff4e hold"])
def test_a_value_that_may_be_mistyped_gets_a_note(c45py, write, odd):
    write(csv=f"v,c\non hold,y\nA,n\na,n\nA+,n\n{odd},y\n" + "A,n\n" * 3)
    note = f"note: t.csv:6: `{odd}` and `on hold` are two values of `v`; if they mean the same, spell them alike\n"
    assert c45py("convert", "t.csv", "--target", "c").err == note


def test_spellings_of_one_value_agree_in_training_and_in_new_cases(learn, predict):
    learn(labelled(["Yes", "yes", "YES", "A", "caf\u00e9", "cafe\u0301", "Caf\u00e9", "a"]))
    assert attribute().values == ("A", "Caf\u00e9", "YES", "a")
    assert predict("x\nyEs\nA\nCAFE\u0301\na\n") == (list("aabb"), "")


@pytest.mark.parametrize("form", ["{} €", "£{}", "1\u00a0{}"])
@pytest.mark.parametrize("target", ["price", "sold"])
def test_amounts_that_excel_saved_in_cp1252_ask_for_the_encoding(c45py, write, form, target):
    rows = "".join(f"{form.format(100 + 7 * n)};{n % 7};{'ny'[n > 20]}\n" for n in range(60))
    write(csv=f"price;rooms;sold\n{rows}".encode("cp1252"))
    line = "learn", "-f", "t.csv", "--target", target, "--folds", 0
    assert "such as --encoding cp1252" in c45py(*line).err
    assert c45py(*line, "--encoding", "cp1252").status == 0


def test_a_table_is_described_before_its_target_is_chosen(c45py, write):
    write(csv="age,sold,notes\n" + "".join(f"{n % 9},{'ny'[n % 2]},{f'call {n}' * (n % 3 > 0)}\n" for n in range(90)))
    outcome = c45py("convert", "--describe", "t.csv")
    assert (outcome.status, [name in outcome.out for name in ("age", "sold", "notes")]) == (0, [True] * 3)


@pytest.mark.parametrize("zeros", [1, 5000])
def test_an_accountants_dash_is_zero_wherever_it_stands(c45py, learn, zeros):
    assert learn("x,c\n" + " $ -   ,a\n" * zeros + '"$ 1,200.50",b\n$ -,a\n' * 5).status == 0
    assert api.load("t.csv").values[:, 0].tolist() == [0] * zeros + [1200.5, 0] * 5
    assert c45py("convert", "t.csv").status == 0
    assert api.load("t").values[:, 0].tolist() == [0] * zeros + [1200.5, 0] * 5


def test_amounts_with_dashes_for_zero_are_a_measurement(c45py, write):
    write(csv="x,y\n" + "".join(f"{n},${n * 1.5 or '-'}\n" for n in range(40)))
    assert "(from $0 to $58.50," in c45py("learn", "-f", "t.csv", "--folds", 0).out


def test_an_accountants_dash_may_be_stated_to_be_unknown(learn, predict):
    learn(labelled(["$0.00", "$1.00", "$5.00", "$6.00"]) + "$9.00,b\n$ -,b\n" * 3, "--unknown", "$ -")
    assert str(api.load("t.csv", unknown="$ -").values[-6:, 0].tolist()) == str([9.0, float("nan")] * 3)
    assert predict("x,z\n$ -,0\n$0.00,0\n")[0] == ["b", "a"]
    assert exported_classes(["$ -", "$0.00"]) == [["b", "a"]] * 3


def test_exported_code_takes_no_bare_dash_for_zero(learn):
    learn(labelled(["$0.00", "$1.00", "$5.00", "$6.00"]) + "$9.00,b\n" * 3)
    model = api.load_model("m")
    assert [name for name, *_ in in_sqlite(model.export("sql"), {"x": "TEXT"}, [("$-",), ("-",)])] == ["a", "b"]
    with pytest.raises(ValueError, match="'-'"):
        in_python(model.export("python"), ["x"], [("-",)])
