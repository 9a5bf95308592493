import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from c45py.core.schema import Attribute, Kind, Schema
from c45py.model.conditions import TestKind
from c45py.model.tree import Tree
from c45py.report.tree import tree_text

SCHEMA = Schema((Attribute("x", Kind.CONTINUOUS),), ("a", "b"), release8=True)
SINGLES = st.floats(width=32, allow_nan=False, allow_infinity=False)


def staircase(cuts):
    """Each test has a leaf on its left, and the next test on its right."""
    tree = Tree.blank(2 * len(cuts) + 1, 2)
    tests = slice(0, -1, 2)
    tree.kind[tests], tree.branches[tests] = TestKind.THRESHOLD, 2
    tree.first_child[tests] = np.arange(1, tree.size, 2)
    tree.cut[tests] = tree.lower[tests] = tree.upper[tests] = cuts
    return tree


def lines(tree, schema=SCHEMA, **options):
    return b"".join(tree_text(tree, schema, **options)).decode().split("\n")


@given(st.lists(SINGLES | st.integers(-(10**7), 10**7).map(lambda n: n / 16), min_size=1, max_size=30))
@example([0, 0.25, 0.75, 0.05, 9.95, 99999.95, 999999.44, 999999.5, 1e-4, 1.0001e-4, 0.99999994, 999999936, 1e9])
@example([100000.5, 100001.5, 1.03125, 10.03125, 10.09375, -0.0, -123456.5, 1e6, 3.4e38, 1e-45])
def test_figures_are_written_as_printf_writes_them(figures):
    tree = staircase(figures)
    tree.weight[1::2] = tree.errors[1::2] = np.abs(tree.cut[:-1:2])
    left_lines = [line.lstrip("| ") for line in lines(tree, whole=True) if "<=" in line]
    assert left_lines == [
        "x <= %g : a (%.1f%s)" % (figure, abs(figure), "/%.1f" % abs(figure) if figure else "")
        for figure in np.float32(figures).tolist()
    ]


def test_a_leaf_alone():
    assert lines(staircase([])) == ["Decision Tree:", " a (0.0)", "", ""]


def test_a_tree_can_be_shown_from_any_node():
    assert lines(staircase([1, 2]), node=2) == ["Decision Tree:", "", "x <= 2 : a (0.0)", "x > 2 : a (0.0)", "", ""]


def test_deep_parts_are_broken_off_and_past_the_99th_left_out_with_a_note():
    notes = []
    shown = lines(staircase(range(2000)), note=notes.append)
    assert shown[33:38] == ["|   " * 15 + "x > 15 :[S1]", "", "", "Subtree [S1]", ""]
    assert shown[-3].endswith("x > 1599 :[S??]")
    assert len(notes) == 1 and "`c45py export --to text`" in notes[0]


def test_a_whole_tree_has_nothing_broken_off():
    notes = []
    shown = lines(staircase(range(600)), whole=True, note=notes.append)
    assert len(shown) == 2 * 600 + 4 and not notes
    assert shown[-3] == "|   " * 599 + "x > 599 : a (0.0)"


def test_a_long_group_wraps_by_bytes_and_an_empty_one_is_not_shown():
    values = tuple(f"{'é' * 9}{number}" for number in range(6))
    tree = Tree.blank(4, 2)._replace(groups=np.int32([0, 0, 0, 0, 0, 2]))
    tree.kind[0], tree.branches[0], tree.first_child[0], tree.groups_stop[0] = TestKind.GROUPS, 3, 1, 6
    assert lines(tree, Schema((Attribute("v", Kind.NOMINAL, values),), ("a", "b")))[2:-2] == [
        "v in {%s,%s,%s," % values[:3],
        "      %s,%s}: a (0.0)" % values[3:5],
        "v = %s: a (0.0)" % values[5],
    ]
