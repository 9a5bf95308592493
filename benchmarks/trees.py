"""`tree -u` and `rules -u` beside C5.0, Weka's J48, scikit-learn and release 8."""

from collections.abc import Iterator

from benchmarks import peers
from benchmarks.harness import C45PY, Bench, Measure, print_table

# How many times as fast as C5.0.
TREE_TARGETS = {
    "adult": 1 / 1.4,
    "numeric-100k": 8,
    "wide-10k": 8,
    "unknowns-100k": 3,
    "mixed-100k": None,
    "nominal-100k": None,
    "numeric-1M": 15,
    "unknowns-1M": 3,
    "nominal-1M": 3,
    "mixed-1M": 2,
}
RULES_TARGETS = {"adult": None, "numeric-100k": 15, "mixed-100k": 2, "nominal-100k": 2, "unknowns-100k": None}
MEMORY_TARGET = "at a million cases, at most 3 times C5.0's memory"
ADULT_RULES_TARGET = "`rules` on adult in at most 0.45 s"


def run(bench: Bench) -> None:
    headings = ["problem", "c45py", "C5.0", "speed-up", "target", "J48", "scikit-learn", "release 8"]
    print_table(f"Trees (also a target: {MEMORY_TARGET})", headings, _trees(bench))
    headings = ["problem", "tree", "rules", "C5.0's rules", "speed-up", "target", "release 8's rules"]
    print_table(f"Rules (also a target: {ADULT_RULES_TARGET})", headings, _rules(bench))


def _trees(bench: Bench) -> Iterator[list[object]]:
    for name, stem in _problems(bench, TREE_TARGETS):
        ours, c50 = bench.measure(C45PY, "tree", "-f", stem, "-u"), peers.c50(bench, stem, "tree")
        # The slower peers take many minutes over a million cases.
        others = [None, None] if name.endswith("M") else [peers.weka(bench, stem), peers.scikit_learn(bench, stem)]
        others.append(peers.release8(bench, stem, "c4.5"))
        compared = [f"{other} ({_speed_up(other, ours.seconds)})" if other else "" for other in others]
        yield [name, ours, _shown(c50, name), _speed_up(c50, ours.seconds), _target(TREE_TARGETS[name]), *compared]


def _rules(bench: Bench) -> Iterator[list[object]]:
    for name, stem in _problems(bench, RULES_TARGETS):
        tree, rules = (bench.measure(C45PY, command, "-f", stem, "-u") for command in ("tree", "rules"))
        c50 = peers.c50(bench, stem, "rules")
        speed_up = _speed_up(c50, tree.seconds + rules.seconds)
        original = peers.release8(bench, stem, "c4.5rules")
        yield [name, tree, rules, _shown(c50, name), speed_up, _target(RULES_TARGETS[name]), original or ""]


def _problems(bench: Bench, names: dict[str, float | None]) -> Iterator[tuple[str, str]]:
    for name in filter(bench.wants, names):
        kind, _, size = name.partition("-")
        stem = (
            bench.workload(kind, int(size.replace("k", "000").replace("M", "000000"))) if size else bench.public(kind)
        )
        if stem:
            yield name, stem


def _shown(c50: Measure | None, name: str) -> str:
    """Inside R, C5.0's memory can be told apart only when it is large."""
    return "" if not c50 else str(c50) if name.endswith("M") else f"{c50.seconds:.2f} s"


def _speed_up(peer: Measure | None, seconds: float) -> str:
    return f"{peer.seconds / seconds:.3g}×" if peer else ""


def _target(ratio: float | None) -> str:
    return f"{ratio:.2g}×" if ratio else ""
