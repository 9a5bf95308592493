"""Every search against brute force: list all the hypotheses, and keep those that are consistent."""

from dataclasses import replace
from itertools import combinations, pairwise, product
from math import inf, isnan, nan

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from c45py.concepts.events import AfterCase
from c45py.concepts.findings import findings
from c45py.concepts.lattice import lattice
from c45py.concepts.scales import Interval
from c45py.concepts.version_space import ConceptSettings, Verdict, learn_concept
from c45py.core.cases import Cases
from c45py.core.schema import Attribute, Kind, Schema

GROUPS = {"outer": frozenset({0, 2, 3}), "inner": frozenset({0, 3}), "all": frozenset(range(5))}
VALUE_COUNTS = {"one": 1, "two": 2, "three": 3, "grouped": 5, "number": 4}
FREE = "free"


class Problem:
    """A constraint here is FREE, a set of value numbers, or an interval's two ends."""

    def __init__(self, kinds, rows, disjunctions):
        self.kinds, self.rows = kinds, rows
        attributes = tuple(
            Attribute(f"a{n}", Kind.CONTINUOUS)
            if kind == "number"
            else Attribute(f"a{n}", Kind.NOMINAL, tuple(map(str, range(VALUE_COUNTS[kind]))))
            for n, kind in enumerate(kinds)
        )
        values = np.array([row for row, _ in rows], np.float32)
        labels = np.array([not positive for _, positive in rows], np.int32)
        self.cases = Cases(Schema(attributes, ("yes", "no")), values, labels)
        groups = {n: GROUPS for n, kind in enumerate(kinds) if kind == "grouped"}
        self.settings = ConceptSettings(disjunctions=disjunctions, groups=groups)

    def __repr__(self):
        return f"Problem({self.kinds}, {self.rows}, {self.settings.disjunctions})"

    def learn(self, search="candidate-elimination", trace=None, **changes):
        return learn_concept(self.cases, replace(self.settings, search=search, **changes), trace)

    def seen(self, n):
        return sorted({row[n] for row, _ in self.rows if not isnan(row[n])})

    def constraints(self, n):
        kind, values = self.kinds[n], range(VALUE_COUNTS[self.kinds[n]])
        if kind == "number":
            ends = product([-inf, *self.seen(n)], [*self.seen(n), inf])
            return [FREE, *((low, high) for low, high in ends if low <= high and (low, high) != (-inf, inf))]
        sets = [{value} for value in values]
        if kind == "grouped":
            sets += [GROUPS["outer"], GROUPS["inner"]]
        elif self.settings.disjunctions:
            sets += [chosen for size in range(2, len(values)) for chosen in combinations(values, size)]
        return [FREE, *map(frozenset, sets)]

    def consistent(self, count=None):
        everything = product(*map(self.constraints, range(len(self.kinds))))
        return [h for h in everything if all(covers(h, row) == positive for row, positive in self.rows[:count])]

    def translated(self, descriptions):
        return sorted((tuple(self._ours(n, d.get(n)) for n in range(len(self.kinds))) for d in descriptions), key=order)

    def boundary(self, space, side):
        return self.translated(space.language.describe_all(getattr(space, side)))

    def _ours(self, n, constraint):
        if constraint is None:
            return FREE
        if isinstance(constraint, Interval):
            low, high, includes_low, includes_high = constraint
            low = -inf if low is None else low if includes_low else min(v for v in self.seen(n) if v > low)
            high = inf if high is None else high if includes_high else max(v for v in self.seen(n) if v < high)
            return low, high
        return GROUPS.get(constraint) or frozenset(map(int, constraint))


def order(hypothesis):
    return [[] if constraint == FREE else sorted(constraint) for constraint in hypothesis]


def covers(hypothesis, row):
    return all(
        c == FREE or (value in c if isinstance(c, frozenset) else c[0] <= value <= c[1])
        for c, value in zip(hypothesis, row, strict=True)
    )


def includes(general, specific):
    return all(
        g == FREE or (s != FREE and (g >= s if isinstance(g, frozenset) else g[0] <= s[0] and s[1] <= g[1]))
        for g, s in zip(general, specific, strict=True)
    )


def most_general(hypotheses):
    return sorted((h for h in hypotheses if not any(g != h and includes(g, h) for g in hypotheses)), key=order)


def most_specific(hypotheses):
    return [h for h in hypotheses if all(includes(g, h) for g in hypotheses)]


@st.composite
def problems(draw, noisy=False):
    """Random labels would nearly always collapse the space, so most follow a concept."""
    kinds = draw(st.lists(st.sampled_from(list(VALUE_COUNTS)), min_size=1, max_size=3))
    cells = (st.sampled_from([*range(VALUE_COUNTS[kind])] * 3 + [nan]) for kind in kinds)
    rows = draw(st.lists(st.tuples(*cells), min_size=2, max_size=8))
    blank = Problem(kinds, [(row, True) for row in rows], draw(st.booleans()))
    model = draw(st.sampled_from(rows))
    fitting = ([c for c in blank.constraints(n) if covers([c], [value])] for n, value in enumerate(model))
    concept = [draw(st.sampled_from(choices[::-1])) for choices in fitting]
    noisy = noisy or draw(st.integers(0, 3)) == 3
    labels = [row is model or (draw(st.booleans()) if noisy else covers(concept, row)) for row in rows]
    return Problem(kinds, list(zip(rows, labels, strict=True)), blank.settings.disjunctions)


@settings(max_examples=150)
@given(problems())
def test_boundaries_and_count_equal_brute_force(problem):
    space, consistent = problem.learn(), problem.consistent()
    specific, general = most_specific(consistent), most_general(consistent)
    assert problem.boundary(space, "specific") == specific
    assert problem.boundary(space, "general") == general
    assert space.size == len(consistent)
    for search in ("sg", "esg"):
        assert problem.boundary(problem.learn(search), "specific") == specific
    for search in ("gs", "egs"):
        assert problem.boundary(problem.learn(search), "general") == general


@given(problems())
def test_the_trace_has_the_boundaries_of_each_prefix_up_to_the_collapse(problem):
    steps = []
    space = problem.learn(trace=steps.append)
    assert len(steps) == (space.collapse.case if space.collapse else len(problem.rows))
    for count, step in enumerate(steps, 1):
        consistent = problem.consistent(count)
        has_positive = any(positive for _, positive in problem.rows[:count])
        assert isinstance(step, AfterCase)
        assert problem.translated(step.specific) == (most_specific(consistent) if has_positive else [])
        assert problem.translated(step.general) == most_general(consistent)
    if space.collapse:
        assert not problem.consistent(space.collapse.case + 1)
        assert not problem.rows[space.collapse.negative][1]


@given(problems(), st.sampled_from(["sg", "gs", "egs", "esg"]))
def test_tracing_changes_no_result(problem, search):
    plain, traced = problem.learn(search), problem.learn(search, trace=lambda step: None)
    assert plain.collapse == traced.collapse
    for side in ("specific", "general"):
        assert problem.boundary(plain, side) == problem.boundary(traced, side)


@given(problems(), st.randoms(use_true_random=False))
def test_the_order_of_the_cases_changes_nothing(problem, random):
    shuffled = Problem(problem.kinds, random.sample(problem.rows, len(problem.rows)), problem.settings.disjunctions)
    first, second = (findings(p.cases, p.settings, p.learn(), None) for p in (problem, shuffled))
    assert (first.specific, first.general, first.space.size) == (second.specific, second.general, second.space.size)


def every_case(problem):
    def values(n):
        return [-1, *problem.seen(n), 9] if problem.kinds[n] == "number" else range(VALUE_COUNTS[problem.kinds[n]])

    return list(product(*map(values, range(len(problem.kinds)))))


@given(problems())
def test_a_case_is_decided_only_if_every_hypothesis_agrees(problem):
    consistent, cases = problem.consistent(), [*every_case(problem), (nan,) * len(problem.kinds)]
    verdicts = problem.learn().verdicts(np.array(cases, np.float32))
    by_votes = {frozenset({True}): Verdict.POSITIVE, frozenset({False}): Verdict.NEGATIVE}
    votes = (frozenset(covers(h, case) for h in consistent) for case in cases)
    assert verdicts.tolist() == [by_votes.get(vote, Verdict.UNDECIDED) for vote in votes]


@given(problems())
def test_no_case_comes_nearer_to_halving_than_the_query(problem):
    consistent = problem.consistent()
    query = findings(problem.cases, replace(problem.settings, query=True), problem.learn(), None).query
    splits = {sum(covers(h, case) for h in consistent) for case in every_case(problem)} - {0, len(consistent)}
    assert bool(query) == bool(splits)
    if query:
        assert query.covering == sum(covers(h, query.values.tolist()) for h in consistent)
        assert abs(2 * query.covering - len(consistent)) == min(abs(2 * split - len(consistent)) for split in splits)


@settings(max_examples=40)
@given(problems())
def test_the_lattice_has_each_hypothesis_and_each_least_step(problem):
    consistent = problem.consistent()
    if not 1 < len(consistent) < 60:
        return
    descriptions, steps = lattice(problem.learn())
    drawn = [problem.translated([description])[0] for description in descriptions]
    above = {h: {g for g in consistent if g != h and includes(g, h)} for h in consistent}
    least = {(h, g) for h in consistent for g in above[h] if not any(g in above[m] for m in above[h])}
    assert sorted(drawn, key=order) == sorted(consistent, key=order)
    assert {(drawn[lower], drawn[upper]) for lower, upper in steps} == least


@given(problems(noisy=True), st.sampled_from(["hgs", "hsg"]), st.integers(1, 3))
def test_a_beam_keeps_its_width_and_true_scores_and_never_gets_worse(problem, search, width):
    levels = []
    space = problem.learn(search, trace=levels.append, beam=width)
    for level in levels:
        assert 1 <= len(level.open + level.closed) <= width
        for description, score in level.open + level.closed:
            [hypothesis] = problem.translated([description])
            assert score == sum(covers(hypothesis, row) == positive for row, positive in problem.rows)
    best = [max(score for _, score in level.open + level.closed) for level in levels]
    assert all(earlier <= later for earlier, later in pairwise(best))
    assert not levels[-1].open
    assert space.score == best[-1]


def test_hgs_rules_out_just_the_bad_values_of_a_large_set():
    values = np.arange(1200, dtype=np.float32)[:, None] % 300
    schema = Schema((Attribute("a", Kind.NOMINAL, tuple(map(str, range(300)))),), ("yes", "no"))
    cases = Cases(schema, values, (values[:, 0] % 3 > 0).astype(np.int32))
    space = learn_concept(cases, ConceptSettings(search="hgs", disjunctions=True))
    assert space.language.describe_all(space.general) == [{0: tuple(map(str, range(0, 300, 3)))}]
    assert space.score == 1200
