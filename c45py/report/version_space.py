"""The report of `c45py version-space`."""

from collections.abc import Iterable, Iterator

import numpy as np

from c45py.concepts.elimination import Collapse
from c45py.concepts.events import AfterCase, AfterLevel
from c45py.concepts.findings import Findings
from c45py.concepts.language import Description
from c45py.concepts.version_space import BOTH, ConceptSettings, Verdict
from c45py.core.arrays import LongArray
from c45py.core.cases import Cases
from c45py.report.hypotheses import Notation, line_of
from c45py.report.layout import cases_read, header, table

REMEDIES = (
    "The cases are noisy, or the concept is no conjunction of this language.\n"
    "--search hgs and --search hsg tolerate noise; `c45py rules --method nsc` learns a disjunction.\n"
)


class VersionSpaceReport:
    def __init__(self, cases: Cases, settings: ConceptSettings, data_file: str) -> None:
        self.cases, self.settings, self.data_file = cases, settings, data_file
        self.notation = Notation(cases.schema)

    def opening(self, options: list[str]) -> str:
        return header("version space", options) + cases_read(self.cases, self.data_file) + self.concept()

    def concept(self) -> str:
        positives = int(np.count_nonzero(self.cases.labels == self.settings.positive))
        return (
            f"\nConcept: {self.cases.schema.classes[self.settings.positive]} "
            + f"({positives} positive, {len(self.cases) - positives} negative)\n"
            + self.notation.legend()
        )

    def step(self, event: AfterCase | AfterLevel) -> str:
        if isinstance(event, AfterCase):
            sides = {"S": event.specific, "G": event.general}
            return f"\nCase {event.case + 1}, {self._case(event.case)}\n" + "".join(
                _labelled(name, map(self.notation.hypothesis, side)) for name, side in sides.items() if side is not None
            )
        text = f"\nLevel {event.level}\n"
        for name, side in (("open", event.open), ("closed", event.closed)):
            lines = (self.notation.hypothesis(h) + ("" if score is None else f"  score {score}") for h, score in side)
            text += _labelled(name.ljust(len("closed")), lines)
        return text

    def ending(self, found: Findings) -> Iterator[str]:
        if found.space.collapse:
            yield self._collapse(found.space.collapse)
        elif found.space.score is not None:
            yield self._boundary("Best hypothesis", found.specific or found.general)
            yield self._score(found.space.score)
        else:
            yield self._boundary("S, the most specific boundary", found.specific)
            yield self._boundary("G, the most general boundary", found.general)
            if self.settings.search == BOTH:
                yield _size(found.space.size)
        if self.settings.query:
            yield self._query(found)
        if found.confusion is not None:
            yield _evaluation(found.confusion)

    def _case(self, case: int) -> str:
        kind = "positive" if self.cases.labels[case] == self.settings.positive else "negative"
        return f"{kind}: {self.notation.case(self.cases.values[case])}"

    def _boundary(self, title: str, members: list[Description]) -> str:
        lines = "".join(f"\t{self.notation.hypothesis(member)}\n" for member in members)
        return lines and f"\n{title}{f' ({len(members)} hypotheses)' if len(members) > 1 else ''}:\n{lines}"

    def _score(self, score: int) -> str:
        total, percent = len(self.cases), 100 * score / len(self.cases)
        return f"\nScore {score} of {total} ({percent:.1f}%): positives covered plus negatives not covered\n"

    def _collapse(self, collapse: Collapse) -> str:
        def place(case: int) -> str:
            return f"case {case + 1} ({self.data_file}, line {line_of(case, self.cases)})"

        text = f"\nThe version space collapsed at {place(collapse.case)},\n\t{self._case(collapse.case)}\n"
        if collapse.negative == collapse.case:
            text += "which every hypothesis for the positives before it covers.\n"
        else:
            text += f"since a hypothesis for the positives so far must cover {place(collapse.negative)},\n"
            text += f"\t{self._case(collapse.negative)}\n"
        return f"{text}\nS and G are empty. {REMEDIES}"

    def _query(self, found: Findings) -> str:
        if found.query:
            return (
                f"\nQuery:\n\t{self.notation.case(found.query.values)}\n"
                f"{found.query.covering} of the {found.space.size} hypotheses call it positive\n"
            )
        uncounted = found.space.size is None
        return f"\nNo query: {'it needs the count' if uncounted else 'no case would split the hypotheses'}\n"


def _labelled(label: str, lines: Iterable[str]) -> str:
    return f"\t{label}  " + (f"\n\t{' ' * len(label)}  ".join(lines) or "none") + "\n"


def _size(size: int | None) -> str:
    if size is None:
        return "\nS and G have not met. Counting the hypotheses between them needs a higher --limit\n"
    if size == 1:
        return "\nS and G have met: 1 hypothesis is left\n"
    return f"\nS and G have not met: {size} hypotheses lie between them, S and G included\n"


def _evaluation(confusion: LongArray) -> str:
    (_, missed, _), (mistaken, _, _) = rows = confusion.tolist()
    total, undecided = int(confusion.sum()), int(confusion[:, Verdict.UNDECIDED].sum())
    cells = [[*map(str, row), f"{truth} cases"] for row, truth in zip(rows, ("positive", "negative"), strict=True)]

    def share(count: int) -> str:
        return f"{count} ({100 * count / max(total, 1):.1f}%)"

    return (
        f"\nEvaluation on test data ({total} items):\n\n"
        + table([*(verdict.name.lower() for verdict in Verdict), "<-classified as"], cells, ">>><")
        + f"\nErrors {share(missed + mistaken)}, undecided {share(undecided)}\n"
    )
