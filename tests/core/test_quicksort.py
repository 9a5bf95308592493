import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from c45py.core.quicksort import gathered, sorted_by


def gather_by_the_book(items, places, wanted):
    """Visits the places in turn. Returns how many items were wanted."""
    count = 0
    for place in places:
        if wanted(items[place]):
            items[place], items[places[count]] = items[places[count]], items[place]
            count += 1
    return count


def sort_by_the_book(values):
    order, parts = list(range(len(values))), [(0, len(values))]
    while parts:
        start, stop = parts.pop()
        if stop - start > 1:
            pivot = values[order[stop - 1]]
            front = start + gather_by_the_book(order, range(start, stop - 1), lambda i, p=pivot: values[i] <= p)
            equal = gather_by_the_book(order, range(start, front)[::-1], lambda i, p=pivot: values[i] == p)
            order[front], order[stop - 1] = order[stop - 1], order[front]
            parts += [(start, front - equal), (front + 1, stop)]
    return order


def our_sort(values):
    return sorted_by(np.arange(len(values), dtype=np.int32), np.array(values, np.float32)).tolist()


@given(st.lists(st.booleans()))
def test_gathering(wanted):
    order = list(range(len(wanted)))
    ours = gathered(np.array(order, np.int32), np.array(wanted, bool))
    gather_by_the_book(order, range(len(order)), wanted.__getitem__)
    assert ours.tolist() == order


@given(st.lists(st.integers(-4, 4)) | st.lists(st.floats(width=32, allow_nan=False).map(lambda x: x + 0.0)))
def test_sorting_leaves_equal_values_where_the_exchanges_do(values):
    assert our_sort(values) == sort_by_the_book(values)


@pytest.mark.parametrize("direction", [1, -1, 0])
@pytest.mark.parametrize("distinct", [40, 700, 10**6])
@pytest.mark.parametrize("strays", [0, 15])
def test_sorting_long_runs(direction, distinct, strays):
    random = np.random.default_rng(distinct + strays)
    values = random.integers(distinct, size=1200)
    if direction:
        values = np.sort(values)[::direction]
    moved = random.choice(len(values), strays, replace=False)
    values[moved] = values[np.roll(moved, 1)]
    assert our_sort(values) == sort_by_the_book(values.tolist())
