import pytest
from hypothesis import given
from hypothesis import strategies as st

from c45py.core.errors import InputError
from c45py.core.schema import Attribute, Kind, Schema
from c45py.files.names import names_text, read_names
from c45py.files.scanner import escaped, scan_names

V = Attribute("v", Kind.NOMINAL, ("a", "b"))
X = Attribute("x", Kind.CONTINUOUS)
awkward = st.text(" \t\n,:|.\\?é'a1", min_size=1, max_size=8)


@pytest.fixture
def schema_of(write):
    return lambda text: read_names(write(names=text) + ".names")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("  two   words  , b", ["two words", "b"]),
        ("1.5, a.b. c.|note\nd.", ["1.5", "a.b", "c", "d"]),
        (r"St\. Paul, 12\:30, a\,b, \|, \\", ["St. Paul", "12:30", "a,b", "|", "\\"]),
        ("a,\n\n  | between\n b", ["a", "b"]),
        (r"a\  , b\\ , c \ d", ["a ", "b\\", "c  d"]),
        ("a,,b", ["a", "", "b"]),
    ],
)
def test_names_end_and_are_tidied_as_in_release_8(text, names):
    assert [name.text for name in scan_names(text)] == names


@given(st.lists(awkward, min_size=1))
def test_any_escaped_name_is_scanned_back(names):
    assert [name.text for name in scan_names(", ".join(map(escaped, names)) + ".")] == names


@pytest.mark.parametrize(
    "text",
    [
        "y, n.\nv: a, b.\nx: continuous.\n",
        "y, n.\nv: a, b.\nx: continuous.",
        "y, n.\nv: a, b.\nx: continuous. | no line end",
        "y,\n | within a list\n n\n\nv : a,\nb\nx:\n continuous",
        "y, n. v: a, b. x: continuous.",
        "y, n.\r\nv: a, b.\r\nx: continuous.\r\n\x1a",
        "\ufeffy, n.\rv: a, b.\rx: continuous.\r",
        b"y, n. | caf\xe9\nv: a, b.\nx: continuous.\n",
    ],
)
def test_layout_does_not_matter(schema_of, text):
    assert schema_of(text) == Schema((V, X), ("y", "n"))


def test_every_kind_of_entry(schema_of):
    assert schema_of("only.\na: discrete 20.\nb: discrete.\nc: ignore.\nd: =, <.").attributes == (
        Attribute("a", Kind.NOMINAL, collected=True, limit=20),
        Attribute("b", Kind.NOMINAL, collected=True),
        Attribute("c", Kind.IGNORED),
        Attribute("d", Kind.NOMINAL, ("=", "<")),
    )


def test_c50_names_its_class_among_the_attributes(schema_of):
    schema = schema_of("outcome.\nid: label.\noutcome: y, n.\nx: continuous.\nv: [ordered] a, b.")
    assert schema == Schema((Attribute("id", Kind.IGNORED), X, V), ("y", "n"), "outcome", 1)


def test_a_name_may_be_long(schema_of):
    assert schema_of(f"y, n.\n{'v' * 5000}: a, b.").attributes[0].name == "v" * 5000


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        *(
            (f"y, n.\nx: continuous.\nz {definition}.", 3, "`:=`")
            for definition in (":= x * 2", ":= x in [1, 2]", ":=max(x,2)", ':= v = "a,b"', ":= t > 10:30:00", ":=\nx")
        ),
        ("y, n.\nx: continuous.\nattributes excluded: w.", 3, "`w` is not an attribute"),
        ("config\n  weight w\nendconfig\ny, n.\nv: a, b.", 1, "MLC++'s `config`"),
        ("y, n.\n; a remark\nv: a, b.", 2, "comments start with `|`"),
        ("// classes\ny, n.\nv: a, b.", 1, "comments start with `|`"),
        ("y, n.\n// note: first, second\nv: a, b.", 2, "comments start with `|`"),
        ("y, n. ; the classes\nv: a, b.", 1, "comments start with `|`"),
        ("y, n.\nv: a, b.\nThese were measured in 1990.", 3, "comments start with `|`"),
        ("This file describes the data.\n\ny, n.\nv: a, b.", 1, "comments start with `|`"),
        ("1. Title: Iris Plants Database\n\n2. Sources:\n", 1, "comments start with `|`"),
        ("Title: Iris Plants Database\ny, n.\nv: a, b.", 1, "comments start with `|`"),
        ("y, n.\nv: a, b,\nw: c, d.", 3, "a colon follows `w`"),
        ("y, n.\nx: contiguous.", 2, "`contiguous`"),
        ("y, n.\nv: discrete 0.", 2, "allows no value"),
        ("y, n.\nv:", 2, "has no type"),
        ("x.\nx: ignore.\nv: a, b.", 2, "must be nominal"),
        ("y, n.", 1, "no attribute"),
        ("c.\nc: y, n.", 1, "no attribute"),
        ("| nothing", 1, "no names"),
        ("y, n.\nv: a, b.".encode("utf-16"), 1, "encoding='utf-16'"),
    ],
)
def test_a_fault_has_its_line_and_cause(schema_of, text, line, words):
    with pytest.raises(InputError, match=rf"^t\.names:{line}: ") as caught:
        schema_of(text)
    assert words in str(caught.value)


@given(awkward, awkward, st.lists(awkward, min_size=2, max_size=4))
def test_a_written_schema_is_read_back(tmp_path_factory, name, class_name, values):
    attributes = (Attribute(name, Kind.NOMINAL, tuple(values)), X, Attribute("id", Kind.IGNORED))
    schema = Schema(attributes, tuple(values), class_name)
    path = tmp_path_factory.getbasetemp() / "written.names"
    path.write_bytes(names_text(schema).encode())
    assert read_names(str(path)) == schema


def test_a_list_of_values_may_start_with_an_equals_sign(write):
    schema = read_names(write(names="y, n.\nop:=,<.\nage: =< 30, > 30.") + ".names")
    assert [each.values for each in schema.attributes] == [("=", "<"), ("=< 30", "> 30")]


@pytest.mark.parametrize("block", ["config\n  label risk\nendconfig\n", 'config {\n  label: "risk";\n}\n'])
def test_the_advice_about_a_config_block_that_names_the_class_works(write, block):
    attributes = "risk: y, n.\nv: a, b.\n"
    with pytest.raises(InputError, match=r"remove this one, and name the class by starting the file with `risk\.`"):
        read_names(write(names=block + attributes) + ".names")
    assert read_names(write(names="risk.\n" + attributes) + ".names").class_name == "risk"
