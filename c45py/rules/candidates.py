"""The rules that a ruleset is chosen from."""

from collections.abc import Iterator
from dataclasses import dataclass

from c45py.core.arrays import IntArray
from c45py.model.ruleset import MOST_ERROR, Rule
from c45py.rules.covers import Cover
from c45py.rules.events import RuleAdded, RuleObserver, RuleRepeated
from c45py.rules.forest import Forest


@dataclass(slots=True, repr=False, eq=False)
class CandidateRule:
    number: int
    label: int
    nodes: IntArray
    """Its conditions, in the forest."""
    error: float
    bits: float
    cover: Cover

    def rule(self, forest: Forest) -> Rule:
        return Rule(self.number, tuple(map(forest.condition, self.nodes.tolist())), self.label, self.error)


class Pool:
    """Candidates, numbered as they come. One that repeats another only raises that one's error."""

    def __init__(self, forest: Forest, release8: bool, tracer: RuleObserver | None) -> None:
        self._forest = forest
        self._tracer = tracer
        self._identities = forest.identities(release8)
        self._members: dict[tuple[int, bytes], CandidateRule] = {}

    def __iter__(self) -> Iterator[CandidateRule]:
        return iter(self._members.values())

    def add(self, label: int, nodes: IntArray, error: float, bits: float, cover: Cover) -> None:
        """Copies the arrays that it keeps."""
        key = label, self._identities.take(nodes).tobytes()
        earlier = self._members.get(key)
        if earlier is None:
            own = Cover(cover.places.copy(), cover.words.copy())
            added = self._members[key] = CandidateRule(len(self._members) + 1, label, nodes.copy(), error, bits, own)
            if self._tracer:
                self._tracer(RuleAdded(added.rule(self._forest)))
            return
        earlier.error = max(earlier.error, error)
        if error > MOST_ERROR:
            earlier.cover = Cover(earlier.cover.places[:0], earlier.cover.words[:0])
        if self._tracer:
            self._tracer(RuleRepeated(earlier.number))
