import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from c45py.core.errors import InputError
from c45py.core.read_options import ReadOptions
from c45py.core.run import Run
from c45py.files.problem import load_problem, load_schema
from c45py.files.source import Source

NAMES = "y, n.\nv: a, b.\nx: continuous.\n"
CLEAN = [["a", 1.0, "y"], ["b", 2.5, "n"]]


@pytest.fixture
def notes():
    return []


@pytest.fixture
def load(write, notes):
    def load_files(data, names=NAMES, jobs=1, labelled=True, **files):
        source = Source(write(names=names, data=data, **files), unseen=bool(files))
        return load_problem(source, Run(jobs, note=notes.append), labelled=labelled)

    return load_files


@pytest.fixture
def complaint(load):
    def refused(*arguments, **options):
        with pytest.raises(InputError) as caught:
            load(*arguments, **options)
        return str(caught.value)

    return refused


@pytest.mark.parametrize(
    "data",
    [
        "a,1,y\nb,2.5,n\n",
        "a,1,y\nb,2.5,n",
        "a,1,y.\nb,2.5,n.",
        "a,1,y,\nb,2.5,n,\n",
        "a,1,y\nb,2.5,n | note",
        "a,1,y\r\nb,2.5,n.\r\n",
        "a,1,y\rb,2.5,n\r",
        "\ufeffa,1,y\nb,2.5,n\n\x1a",
        "\n\n| first\n  a ,\t1 ,  y .| 17\n \n\nb,2.5,n\n\n",
        "a,\n1, | goes on\n\ny\nb,2.5,\nn\n",
        "a,1,y. b,2.5,n.\n",
        "a. 1. y.\nb,2.5,n\n",
        "\\a,1.,y\nb,+25e-1,\\n\n",
        "a,0x1p0,y\nb,2.50000000000000000000000000000000000000000000000000000000000000000000,n\n",
        b"a,1,y | caf\xe9\nb,2.5,n\n",
    ],
)
def test_layout_does_not_matter(load, spelled, notes, data):
    problem = load(data, test=data)
    assert (spelled(problem.training), spelled(problem.test), notes) == (CLEAN, CLEAN, [])


def test_cases_know_their_lines(load):
    assert load("| note\r\na,\r\n1,y\r\n\r\nb,2,n\r\n").training.lines.tolist() == [2, 5]


def test_values_are_tidied_as_names_are(load, spelled):
    names = "y, n.\nv: two words, St\\. Paul, 12\\:30, a.b, a\\,b\\|c, what?.\n"
    data = "two   words ,y\nSt\\. Paul,y\n12:30,y\n12\\:30,y\na.b,n\na\\,b\\|c,n\nwhat?,n\n"
    values = ["two words", "St. Paul", "12:30", "12:30", "a.b", "a,b|c", "what?"]
    assert [row[0] for row in spelled(load(data, names).training)] == values


def test_bytes_that_are_not_utf8_pass_through(load, spelled):
    assert spelled(load(b"caf\xe9,y\n", b"y, n.\nv: tea, caf\xe9.").training) == [["caf\udce9", "y"]]


def test_an_encoding_applies_to_names_and_data(write, spelled):
    stem = write(names="y, n.\nv: thé, café.".encode("utf-16"), data="café,y\r\n".encode("utf-16"))
    assert spelled(load_problem(Source(stem, ReadOptions(encoding="utf-16"))).training) == [["café", "y"]]


def test_long_names_and_paths(write, folder, spelled):
    (folder / ("d" * 150)).mkdir()
    long = "w" * 3000
    stem = write("d" * 150 + "/t", names=f"y, n.\nv: {long}1, {long}2.", data=f"{long}2,y\n{long}1,n\n")
    assert spelled(load_problem(Source(stem)).training) == [[long + "2", "y"], [long + "1", "n"]]


def test_a_repeated_declaration_counts_the_first_time(load):
    cases = load("a,y\nb,n\n", "y, y, n.\nv: a, a, b.").training
    assert (cases.values.ravel().tolist(), cases.labels.tolist()) == ([0, 2], [0, 2])


@pytest.mark.parametrize("row", ["?,?,y", ",,y", " , ,y", "?,nan,y", "?,NA,y", "?,N/A,y"])
def test_unknowns(load, spelled, notes, row):
    assert spelled(load(row).training) == [[None, None, "y"]]
    assert len(notes) == any(map(str.isalpha, row[:-1]))


def test_a_declared_not_applicable_is_a_value(load, spelled, notes):
    assert (spelled(load("N/A,y", "y, n.\nv: a, N/A.").training), notes) == ([["N/A", "y"]], [])


def test_minus_999_is_a_number_with_one_note(load, spelled, notes):
    assert [row[1] for row in spelled(load("a,5,n\na,-999,y\nb,-999.0,y\na,-999,y\n").training)] == [5, *[-999] * 3]
    assert len(notes) == 1
    assert notes[0].startswith("t.data:2: -999 in `x`") and "3 such values" in notes[0]


def test_an_undeclared_test_value_is_unknown_with_a_note(load, spelled, notes):
    assert [row[0] for row in spelled(load("a,1,y", test="a,1,y\nc,1,y\nd,1,n\nc,1,n").test)] == ["a", *[None] * 3]
    assert notes == [
        "t.test:2: `c`, `d` are not known values of `v`, and are read as unknown "
        "(3 such values in all, 75.0% of the rows)"
    ]


@pytest.mark.parametrize("header", ["v,x,class", "V, X, Outcome.", '| note\n"v","x","class"'])
def test_a_header_is_skipped_with_a_note(load, spelled, notes, header):
    assert spelled(load(f"{header}\na,1,y\nb,2.5,n\n").training) == CLEAN
    assert len(notes) == 1 and "header" in notes[0]


def test_a_case_that_looks_like_a_header_is_kept(load, notes):
    assert (len(load("a,y\nb,n\n", "y, n.\na: a, b.").training), notes) == (2, [])


def test_collected_values_are_numbered_as_they_come(load):
    problem = load("q,1,y\n?,2,n\np,3,n\nq,4,y\n", "y, n.\nv: discrete 2.\nid: ignore.", test="r,5,y\np,6,n\n")
    assert problem.training.schema.attributes[0].values == ("q", "p")
    assert problem.test.schema.attributes[0].values == ("q", "p", "r")
    np.testing.assert_array_equal(problem.training.values.T, [[0, np.nan, 1, 0], [np.nan] * 4])
    assert problem.test.values[:, 0].tolist() == [2, 1]


def test_mlc_collects_classes_too(load, spelled):
    assert spelled(load("p,no\nq,yes\n", "discrete.\nv: discrete.").training) == [["p", "no"], ["q", "yes"]]
    assert load_schema(Source("t")).classes == ("no", "yes")


def test_the_c50_class_stands_anywhere(load, spelled):
    names = "outcome.\nid: label.\noutcome: y, n.\nx: continuous."
    assert spelled(load("c1,n,3\nc2,y,4.\n", names).training) == [[None, 3, "n"], [None, 4, "y"]]


@pytest.mark.parametrize(("data", "classes"), [("a,1\nb,2\n", [None, None]), ("a,1,?\nb,2,n\n", [None, "n"])])
def test_some_commands_need_no_class(load, spelled, data, classes):
    assert [row[2] for row in spelled(load(data, labelled=False).training)] == classes


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("a,?.0,y", "`?.0` is not a number, and `x` is continuous"),
        ("a,1.2.3,y", "`1.2.3` is not a number"),
        ("a,1_0,y", "`1_0` is not a number"),
        ("a,1e,y", "`1e` is not a number"),
        ("a,-.,y", "`-.` is not a number"),
        ("a,inf,y", "too large"),
        ("a,-1e39,y", "too large"),
        ("a,0x1p9999,y", "too large"),
        ("A,1,y", "`A` is not a declared value of `v`; did you mean `a`?"),
        ("a,1,maybe", "`maybe` is not a declared class; choose from `y`, `n`"),
        ("a,1,?", "no class"),
        ("a,y", "2 values where 3 are expected"),
        ("a,1,y,n", "4 values where 3 are expected"),
        ("a,1\ny", "2 values where 3 are expected"),
        ("a,\nb,2,n", "a line that ends in a comma goes on"),
        ("a,1,", "the file ends inside this case"),
        ("a;1;y", "separated by semicolons"),
        ("a\t1\ty", "separated by tabs"),
        ("a  1 y", "separated by spaces, and a data file needs commas (a table with a header row"),
        ("\x1b[2J,1,y", "`\\x1b[2J`"),
    ],
)
def test_a_fault_has_its_line_and_cause(complaint, row, words):
    first = complaint(f"a,1,y\n{row}\n").splitlines()[0]
    assert first.startswith("t.data:2: ") and words in first


def test_the_nearest_class_is_suggested(complaint):
    assert complaint("a,-1", "+1, -!.\nv: a, b.") == "t.data:1: `-1` is not a declared class; did you mean `-!`?"


def test_a_short_row_of_numbers_does_not_shift_the_rest(complaint):
    message = complaint("1,0,1\n1,0\n0,1,0\n", "0, 1.\nx: continuous.\nz: continuous.")
    assert message.startswith("t.data:2: this row has 2 values where 3 are expected") and "\n" not in message


def test_too_many_collected_values(complaint):
    assert complaint("p,y\nq,y\np,n\nr,n\n", "y, n.\nv: discrete 2.").startswith("t.data:4: `r` is one value too many")


def test_an_undeclared_test_class_is_a_fault(complaint):
    assert complaint("a,1,y", test="a,1,maybe").startswith("t.test:1: `maybe`")


@pytest.mark.parametrize("data", ["", "| only a comment\n"])
def test_no_cases(complaint, data):
    assert complaint(data) == "t.data: there are no cases"


@pytest.mark.parametrize("jobs", [1, 3])
def test_only_the_first_ten_faults_are_listed(complaint, small_blocks, jobs):
    lines = complaint("a,1,y\nc,1,y\n" * 40, jobs=jobs).splitlines()
    assert [line.split(":")[1] for line in lines] == [*map(str, range(2, 21, 2)), " stopped after 10 errors"]


def test_a_fault_writes_nothing(c45py, write, folder):
    status, out, err = c45py("tree", "-f", write(names=NAMES, data="a,1,y\nc,1,y\n"))
    assert (status, out) == (1, "") and err.startswith("t.data:2: ")
    assert not list(folder.glob("t.tree")) + list(folder.glob("t.unpruned"))


@pytest.mark.parametrize(
    ("numbers", "cut"), [([i * 1e-7 for i in range(1, 21)], "1e-06"), ([-999] * 10 + [5] * 10, "-999")]
)
def test_numbers_that_release_8_loses_are_split(c45py, write, numbers, cut):
    data = "".join(f"{x:g},{'yn'[i >= 10]}\n" for i, x in enumerate(numbers))
    out = c45py("tree", "-f", write(names="y, n.\nx: continuous.", data=data)).out
    assert f"x <= {cut} : y (10.0)" in out and f"x > {cut} : n (10.0)" in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-f", "data/loan.data"], "give the stem without its suffix, as `data/loan`"),
        (["-f", "data/README.md"], "a table's name must end in .csv"),
        (["-f", "data/iris", "--target", "sepallength"], "--target cannot change it"),
        (["-f", "data/iris", "--ignore", "colour"], "--ignore `colour` is not a column"),
        (["-f", "data/weather.csv", "-u"], "name their file with --test"),
    ],
)
def test_a_mistaken_source_gets_its_mend(c45py, arguments, words):
    status, _, err = c45py("tree", *arguments)
    assert status == 1 and words in err


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize(
    "layout", ["{},{},{}\n", "{},{},{},\r\n", "  {},\n| a, b\n{}, | c\n{}.\r", "{}, {}, {}|x,\n\n"]
)
def test_blocks_and_threads_change_nothing(load, spelled, small_blocks, layout, jobs):
    random = np.random.default_rng(0)
    rows = [[f"value {random.integers(i + 1)}", float(i), "yn"[i % 2]] for i in range(150)]
    cases = load("".join(layout.format(*row) for row in rows), "y, n.\nv: discrete.\nx: continuous.", jobs).training
    assert spelled(cases) == rows
    assert cases.schema.attributes[0].values == tuple(dict.fromkeys(row[0] for row in rows))
    assert set(np.diff(cases.lines)) == {len(layout.splitlines())}


def test_many_values_outgrow_the_lexicon(load, spelled, monkeypatch):
    monkeypatch.setattr("c45py.files.lexicon.MOST_KEY_WORDS", 3000)
    values = [f"{'x' * (i % 20)}{i}" for i in range(1200)] * 2
    cases = load("".join(f"{value},y\n" for value in values), "y, n.\nv: discrete.").training
    assert [row[0] for row in spelled(cases)] == values


def just_off_a_midpoint(bits, nudge):
    """The decimal, nearly in full, that lies half way between two neighbours in float32."""
    low, high = np.array([bits, bits + 1], np.uint32).view(np.float32).tolist()
    return f"{(low + high) / 2:.{nudge}e}"


numerals = st.one_of(
    st.builds(
        "{}{}{}{}".format,
        st.sampled_from(["", "-", "+0"]),
        st.integers(0, 10**12),
        st.sampled_from(["", "."]) | st.text("0123456789", max_size=25).map(".{}".format),
        st.just("") | st.integers(-99, 25).map("e{}".format),
    ),
    st.floats(-1e38, 1e38).map(repr),
    st.builds(just_off_a_midpoint, st.integers(0, 0x7F000000), st.integers(6, 40)),
    st.integers(2**24, 2**26).map(str),
)


@given(st.lists(numerals, min_size=1, max_size=20))
def test_numbers_have_the_bits_of_strtod_then_float32(tmp_path_factory, texts):
    stem = tmp_path_factory.getbasetemp() / "numbers"
    stem.with_suffix(".names").write_text("y, n.\nx: continuous.")
    stem.with_suffix(".data").write_text("".join(f"{text},y\n" for text in texts))
    expected = np.array([float(text) for text in texts]).astype(np.float32) + np.float32(0)
    assert load_problem(Source(str(stem))).training.values.tobytes() == expected.tobytes()


@pytest.mark.parametrize("declared", ["a, b", "discrete 2"])
def test_not_applicable_is_a_value_of_its_own(c45py, write, declared):
    write(names=f"y, n.\nv: {declared}.", data="a,y\nN/A,n\nb,y\n" * 4, test="N/A,n\na,y\n")
    outcome = c45py("tree", "-f", "t", "-u")
    assert ("v = N/A: n (4.0)" in outcome.out, outcome.err) == (True, "")
    assert "Tested 2, errors 0" in c45py("rules", "-f", "t", "-u").out
    for options in [], ["--rules"]:
        assert "Tested 2, errors 0" in c45py("predict", "-f", "t", "t.test", *options).err


@pytest.mark.parametrize("names", ["y, n.\nv: a, b.\n", "y, n.\nv: a, b.\n\n"])
def test_a_names_file_that_is_not_in_the_given_encoding_is_refused(write, names):
    with pytest.raises(InputError, match=r"t\.names: .*; check encoding="):
        load_problem(Source(write(names=names, data="a,y\n"), ReadOptions(encoding="utf-16")))
