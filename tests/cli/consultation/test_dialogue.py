"""What the recordings of release 8 cannot show: where c45py differs, and the replies they lack."""

from pathlib import Path

import pytest

RETRY = "\nRetry, new case or quit [r,n,q]: "


@pytest.fixture
def consult(c45py, trained):
    def dialogue(replies, *options):
        outcome = c45py("consult", "-f", trained, *options, stdin=replies)
        assert (outcome.status, outcome.err) == (0, "")
        return outcome.out.split("-\n\n", 1)[1]

    return dialogue


def test_only_what_is_needed_is_asked(consult):
    assert consult("tan\nq\n") == "colour: \nDecision:\n\tno  CF = 1.00  [ 0.87 - 1.00 ]\n" + RETRY
    assert consult("red\n7\nq\n") == "colour: size: \nDecision:\n\tyes  CF = 1.00  [ 0.76 - 1.00 ]\n" + RETRY


@pytest.mark.parametrize("reply", ["-", "1e", "nan", "inf", "70 -", "1e99", "1_0", "٣", "1 2", "1 - 2 - 3"])
def test_a_malformed_number_gets_the_complaint_and_swallows_nothing(consult, reply):
    again = "size: Must be a continuous value or range\nsize: "
    assert consult(f"red\n{reply}\n7\nq\n") == consult("red\n7\nq\n").replace("size: ", again)


@pytest.mark.parametrize("reply", ["red:x", "red:", "red:nan", "red:1e99", "red:0.5:0.5", "red:0.6, tan:0.6"])
def test_malformed_probabilities_get_the_complaint(consult, reply):
    assert consult(f"{reply}\ntan\nq\n") == "colour: Probability values must sum to 1\n" + consult("tan\nq\n")


@pytest.mark.parametrize(
    ("replies", "plain"),
    [
        ("red.\n4-8\n", "red\n4 - 8\n"),
        ("  red  | a comment\n +7. \n", "red\n7\n"),
        ("\ufeffred\r\n.7e1\r\n", "red\n7\n"),
        ("red:0.5,\n\ntan:0.25\n7\n", "red:0.5, tan:0.25, b\\:c:0.25\n7\n"),
        ("tan:0.1, tan\n", "tan\n"),
        ("?x\n \r\n", "?\n?\n"),
    ],
)
def test_other_spellings_mean_the_same(consult, replies, plain):
    assert consult(replies + "r\n") == consult(plain + "r\n")


@pytest.mark.parametrize("replies", ["", "red", "red:0.5,\n", "tan\n", "tan\nx\n"])
def test_the_end_of_the_input_ends_the_consultation(consult, replies):
    assert consult(replies).endswith(": ")


def test_a_group_test_on_a_discrete_attribute_is_read_and_named(c45py, write):
    cases = "".join(f"{town},{'yes' if town in 'aceg' else 'no'}\n" for town in "abcdefgh" * 4)
    stem = write(names="no, yes.\ntown: discrete 40.\n", data=cases)
    c45py("tree", "-f", stem, "-s")
    out = c45py("consult", "-f", stem, "-v", stdin="z\nc\nq\n").out
    assert "\tPermissible values are a, b, c, d, e, f, g, h\n" in out
    assert "test att town (val {a,c,e,g} = 1)" in out and "Decision:\n\tyes" in out

    c45py("rules", "-f", stem)
    out = c45py("consult", "--rules", "-f", stem, "-v", stdin="c\nq\n").out
    assert "town in {a, c, e, g}" in out and "Decision:\n\tyes" in out


def test_a_table_is_consulted_without_its_rows(c45py, folder):
    Path("t.csv").write_text("kind,class\n" + "low,no\nhigh,yes\n" * 5)
    c45py("tree", "-f", "t.csv")
    Path("t.csv").unlink()
    assert "Decision:\n\tyes" in c45py("consult", "-f", "t.csv", stdin="high\n").out


def test_a_missing_model_is_reported_before_anything_is_printed(c45py, trained):
    message = "t.rules: there is no such file; `c45py rules -f t` makes it\n"
    assert c45py("consult", "--rules", "-f", trained) == (1, "", message)
