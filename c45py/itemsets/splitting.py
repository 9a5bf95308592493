"""Making rules by splitting frequent itemsets into a left side and a right side."""

import cython

from c45py.core.buffers import Buffer, grown, zeros
from c45py.itemsets.rows import MEASURES, ItemsetBatch
from c45py.itemsets.settings import AssociationSettings

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Double, Flag, Int, Ints, Word, log, trailing_zeros
    from cython.cimports.c45py.itemsets.counts import Counts
    from cython.cimports.c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, LEFT_SIZE, RIGHT_COUNT, SIZE, measure
else:
    from c45py.core.machine import Bytes, Double, Flag, Int, Ints, Word, log, trailing_zeros
    from c45py.itemsets.counts import Counts
    from c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, LEFT_SIZE, RIGHT_COUNT, SIZE, measure

MAY_BE_LEFT = cython.declare(Int, 1)
MAY_BE_RIGHT = cython.declare(Int, 2)
ONE = cython.declare(Word, 1)
# A set's subsets are all in the table of counts, whose size keeps it well short of this.
MOST_ITEMS = cython.declare(Int, 64)
CRITICAL_G = cython.declare(Double, 3.84)  # at the 5% level, with one degree of freedom


def sides_allowed(settings: AssociationSettings, item_count: int) -> Buffer:
    sides: Bytes = zeros(item_count, "B")
    item: Int
    for flag, allowed in (MAY_BE_LEFT, settings.lhs), (MAY_BE_RIGHT, settings.rhs):
        for item in range(item_count) if allowed is None else allowed:
            sides[item] |= flag
    return memoryview(sides)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _at_least(above: Int, below: Int, least_above: Int, least_below: Int) -> Flag:
    """Compare two fractions exactly: by their continued fractions, if they are too close for doubles."""
    left: Double = cython.cast(Double, above) * least_below
    right: Double = cython.cast(Double, least_above) * below
    if not right * 0.999999999 < left < right * 1.000000001:
        return left >= right
    while above // below == least_above // least_below:
        above, least_above = above % below, least_above % least_below
        if not above or not least_above:
            return not least_above
        above, below, least_above, least_below = least_below, least_above, below, above
    return above // below > least_above // least_below


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _n_log_n(n: Double) -> Double:
    return n * log(n) if n else 0.0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _g_statistic(both: Int, left: Int, right: Int, total: Int) -> Double:
    """The likelihood ratio against the independence of two events, from their counts."""
    cells: Double = _n_log_n(both) + _n_log_n(left - both) + _n_log_n(right - both)
    cells += _n_log_n(total - left - right + both)
    margins: Double = _n_log_n(left) + _n_log_n(total - left) + _n_log_n(right) + _n_log_n(total - right)
    return 2 * (cells - margins + _n_log_n(total))


@cython.final
@cython.cclass
class RuleGenerator:
    """Makes the rules of one batch. A side is a word with a bit for each of the itemset's items in it."""

    counts: Counts
    sides: Bytes
    total: Int
    max_rhs: Int
    keep_redundant: Flag
    confidence_above: Int
    confidence_below: Int
    lift_above: Int
    lift_below: Int
    best_by: Int  # a measure, or -1 to keep every rule
    significant: Flag
    critical: Double  # the G that a whole rule needs

    items: Ints
    size: Int
    count: Int
    key: Word
    right_only: Word
    right_allowed: Word

    cells: Ints
    filled: Int
    rows: Int
    first_row: Int  # where the itemset's rules start

    def __init__(self, counts: Counts, sides: Bytes, total: int, settings: AssociationSettings, tried: int) -> None:
        self.counts, self.sides, self.total = counts, sides, total
        self.max_rhs, self.keep_redundant = settings.max_rhs, settings.keep_redundant
        self.confidence_above, self.confidence_below = settings.confidence.as_integer_ratio()
        self.lift_above, self.lift_below = settings.lift.as_integer_ratio()
        self.best_by = MEASURES.index(settings.best_by) if settings.best_by else -1
        # The more itemsets are tried, the higher the G that one of them reaches by chance: Bonferroni's correction.
        self.significant, self.critical = settings.significant, CRITICAL_G + 2 * log(max(tried, 1))
        self.items = zeros(MOST_ITEMS, "i")

    def rules(self, itemsets: Ints) -> ItemsetBatch:
        self.cells = zeros(4 * len(itemsets), "i")
        self.filled = self.rows = 0
        row: Int = 0
        i: Int
        with cython.nogil:
            while row < len(itemsets):
                self.size, self.count = itemsets[row + SIZE], itemsets[row + COUNT]
                self.key = self.counts.key_of(itemsets, row)
                self.right_only = self.right_allowed = 0
                self.first_row = self.filled
                for i in range(self.size):
                    item: Int = itemsets[row + ITEMS + i]
                    self.items[i] = item
                    self.counts.expect(self.key ^ self.counts.keys[item])
                    self.right_only |= (ONE << i) * (self.sides[item] & MAY_BE_LEFT == 0)
                    self.right_allowed |= (ONE << i) * (self.sides[item] & MAY_BE_RIGHT != 0)
                self._extend_right(0, 0, self.right_allowed, min(self.max_rhs, self.size - 1))
                row += ITEMS + self.size
        return ItemsetBatch(memoryview(self.cells)[: self.filled], self.rows)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _extend_right(self, right: Word, right_key: Word, movable: Word, room: Int) -> Int:
        """Move each movable item to the right in turn. Confidence only falls as the right side grows."""
        while movable and room and not self.right_only & ~(right | movable):
            position: Int = trailing_zeros(movable)
            movable &= movable - 1
            key: Word = right_key ^ self.counts.keys[self.items[position]]
            left_count: Int = self.counts.count_of(self.key ^ key)
            if _at_least(self.count, left_count, self.confidence_above, self.confidence_below):
                self._offer(right | ONE << position, key, left_count)
                if room > 1:
                    self._extend_right(right | ONE << position, key, movable, room - 1)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _offer(self, right: Word, right_key: Word, left_count: Int) -> Int:
        if self.right_only & ~right:
            return 0
        right_count: Int = self.counts.count_of(right_key)
        if not _at_least(self.count * self.total, left_count * right_count, self.lift_above, self.lift_below):
            return 0
        left: Word = ((ONE << self.size) - 1) ^ right
        if self.best_by >= 0 and not self._beats_chance(left, right_key, left_count, right_count):
            return 0
        if not self.keep_redundant and self._is_outdone(left, left, self.key, right_key, left_count):
            return 0
        if self.best_by >= 0 and self.filled > self.first_row:
            if not self._beats_first_row(left_count, right_count):
                return 0
            self.filled, self.rows = self.first_row, self.rows - 1
        row: Int = self.filled
        if row + ITEMS + self.size > len(self.cells):
            with cython.gil:
                self.cells = grown(self.cells, 0)
        self.cells[row + COUNT], self.cells[row + SIZE] = self.count, self.size
        self.cells[row + LEFT_COUNT], self.cells[row + RIGHT_COUNT] = left_count, right_count
        right_start: Int = self._write_side(left, row + ITEMS)
        self.cells[row + LEFT_SIZE] = right_start - row - ITEMS
        self.filled = self._write_side(right, right_start)
        self.rows += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _beats_chance(self, left: Word, right_key: Word, left_count: Int, right_count: Int) -> Flag:
        """Whether each item on the left makes the right side likelier, among the baskets that hold the others."""
        if self.significant and _g_statistic(self.count, left_count, right_count, self.total) < self.critical:
            return False
        rest: Word = left
        while rest:
            shorter: Word = self.key ^ self.counts.keys[self.items[trailing_zeros(rest)]]
            others: Int = self.counts.count_of(shorter ^ right_key) if left & (left - 1) else self.total
            with_right: Int = self.counts.count_of(shorter)
            if self.count * others <= left_count * with_right:
                return False
            if self.significant and _g_statistic(self.count, left_count, with_right, others) < CRITICAL_G:
                return False
            rest &= rest - 1
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _beats_first_row(self, left_count: Int, right_count: Int) -> Flag:
        """Ties go to the higher confidence, and then to the later right side."""
        first_left: Int = self.cells[self.first_row + LEFT_COUNT]
        first: Double = measure(
            self.best_by, self.count, first_left, self.cells[self.first_row + RIGHT_COUNT], self.total
        )
        score: Double = measure(self.best_by, self.count, left_count, right_count, self.total)
        return score > first or (score == first and left_count <= first_left)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _write_side(self, side: Word, at: Int) -> Int:
        while side:
            self.cells[at] = self.items[trailing_zeros(side)]
            side &= side - 1
            at += 1
        return at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_outdone(self, left: Word, droppable: Word, key: Word, right_key: Word, left_count: Int) -> Flag:
        """Whether dropping some droppable items from `left` gives a rule as confident as the one on offer."""
        if not left & (left - 1):
            return False
        rest: Word = droppable
        shorter: Word
        while rest:  # one item first: that is nearly always enough
            shorter = key ^ self.counts.keys[self.items[trailing_zeros(rest)]]
            if self.counts.count_of(shorter) * left_count >= self.count * self.counts.count_of(shorter ^ right_key):
                return True
            rest &= rest - 1
        while droppable:
            position: Int = trailing_zeros(droppable)
            droppable &= droppable - 1
            shorter = key ^ self.counts.keys[self.items[position]]
            if self._is_outdone(left ^ ONE << position, droppable, shorter, right_key, left_count):
                return True
        return False
