"""The lines that `tree -v` prints for the learner's events."""

from collections.abc import Sequence

from c45py.core.machine import f32
from c45py.core.schema import Kind, Schema
from c45py.core.spelling import number_text
from c45py.core.text import as_bytes
from c45py.tree import events, steps


class TreeTrace:
    def __init__(self, schema: Schema, verbosity: int) -> None:
        self.attributes, self.classes, self.verbosity = schema.attributes, schema.classes, verbosity
        self.entered = 0  # the attribute whose thresholds are being tried

    def text(self, event: object) -> str:
        return self._evaluation(event) or self._choice(event) or self._pruning(event) or self._softening(event)

    def _evaluation(self, event: object) -> str:
        match event:
            case steps.NothingKnown(attribute):
                return f"\tAtt {self.attributes[attribute].name}: no known values\n"
            case steps.ValuesEvaluated(attribute, table, split, gain, ratio):
                name, values = self.attributes[attribute].name, self.attributes[attribute].values
                figures = "\tinf %.3f, gain %.3f" % (split, gain) + ("" if ratio is None else ", val=%.3f" % ratio)
                return f"\tAtt {name}{self._table(table, ('unknown', *values))}{figures}\n"
            case steps.GroupsEvaluated(False, table, split, gain, ratio):
                figures = "\tinf %.3f, gain %.3f, val=%.3f\n" % (split, gain, ratio)
                return f"\tAfter merging single-class subsets:{self._table(table)}{figures}"
            case steps.GroupsEvaluated(True, table, split, gain, ratio):
                figures = "\tinf %.3f gain %.3f val %.3f\n" % (split, gain, ratio)
                return f"\tFinal subsets:{self._table(table)}{figures}"
            case steps.GroupsMerged(attribute, pair, members, count, table, split, gain, ratio):
                names = ", ".join(self.attributes[attribute].values[value] for value in members)
                line = "\t\tform subset %s: %d subsets, inf %.3f, gain %.3f, val %.3f\n"
                return line % (names, count, split, gain, ratio) + (
                    "\t\tcombine %d, %d" % pair + self._table(table) if table else ""
                )
            case steps.ThresholdsEntered(attribute):
                self.entered = attribute
                return f"\tAtt {self.attributes[attribute].name}" + "\n" * (self.verbosity >= 3)
            case steps.CutEvaluated(midpoint, table, gain, ratio):
                line = "\t\tCut at %s  (gain %.3f, val %.3f):" % (self._midpoint(midpoint, self.entered), gain, ratio)
                return line + self._table(table, ("unknown", "below", "above"))
            case steps.ThresholdsEvaluated(enough_known=False):
                return "\tinsufficient cases with known values\n"
            case steps.ThresholdsEvaluated(_, midpoint, split, gain):
                if gain is None:
                    return "\tno gain\n"
                return "\tcut=%s, inf %.3f, gain %.3f\n" % (self._midpoint(midpoint, self.entered), split, gain)
        return ""

    def _midpoint(self, midpoint: float, number: int) -> str:
        attribute = self.attributes[number]
        return number_text(midpoint, attribute) if attribute.has_form or attribute.origin else "%.3f" % midpoint

    def _choice(self, event: object) -> str:
        match event:
            case steps.NodeEntered():
                return "\n%d items, total weight %.1f\n" % event
            case steps.GainsAveraged():
                return "\taverage gain %.3f\n" % event
            case steps.TestChosen(attribute, midpoint, split, gain, ratio, unknown_rate):
                name, kind = self.attributes[attribute].name, self.attributes[attribute].kind
                cut = f" cut {self._midpoint(midpoint, attribute)}" if kind is Kind.CONTINUOUS else ""
                line = "\tbest attribute %s%s inf %.3f gain %.3f val %.3f\n" % (name, cut, split, gain, ratio)
                return line + ("\tunknown rate for %s = %.3f\n" % (name, unknown_rate) if unknown_rate > 0 else "")
            case steps.NoTestChosen():
                return "\tno sensible splits  %.1f/%.1f\n" % event
            case steps.TestCollapsed(cases, label):
                return f"Collapse tree for {cases} items to leaf {self.classes[label]}\n"
        return ""

    def _pruning(self, event: object) -> str:
        match event:
            case steps.PruningStarted():
                return "\n"
            case steps.LeafEstimated(depth, label, weight, errors, estimate):
                line = "%s (%.2f:%.2f/%.2f)" % (self.classes[label], weight, errors, estimate)
            case steps.TestEstimated(depth, attribute, weight, errors, extra_errors, as_tree, branch, as_branch):
                percent = f32(100 * as_tree) / (weight + 0.001)
                figures = percent, weight, as_tree, errors, extra_errors, branch + 1, as_branch
                line = self.attributes[attribute].name
                line += ":  [%d%%  N=%.2f  tree=%.2f  leaf=%.2f+%.2f  br[%d]=%.2f]" % figures
            case steps.ReplacedByLeaf(depth, label):
                line = f"Replaced with leaf {self.classes[label]}"
            case steps.ReplacedByBranch(depth, branch):
                line = f"Replaced with branch {branch + 1}"
            case _:
                return ""
        return f"\n{'| ' * depth}{line}\n"

    def _softening(self, event: object) -> str:
        if not isinstance(event, events.ErrorsByCut):
            return ""
        base = event.base_errors
        return (
            "\t\t\tBase errors %d, items %d, se=%.1f\n" % (base, event.cases, event.standard_error)
            + "\n\tVal <=   Errors\t\t+Errors\n\t         %6d\n" % event.errors_all_right
            + "".join(
                "\t%6g   %6d\t\t%7d\n" % (value, errors, errors - base) for value, errors in event.errors_by_value
            )
            + "\n"
        )

    def _table(self, table: steps.ContingencyTable, labels: Sequence[str] = ()) -> str:
        """Rows with no labels show their numbers."""
        if not table:
            return ""
        lines = ["\n\t\t\t " + "".join(_padding(name, 6) + " " + _cut(name, 6) for name in self.classes)]
        for label, row in zip(labels or map(str, range(len(table))), table, strict=True):
            lines.append(f"\t\t[{_cut(label, 7)}{_padding(label, 7)}:" + " %6.1f" * len(row) % tuple(row) + "]")
        return "\n".join(lines) + "\n"


def _cut(name: str, size: int) -> str:
    """As many whole characters as fit in so many bytes."""
    name = name[:size]
    while len(as_bytes(name)) > size:
        name = name[:-1]
    return name


def _padding(name: str, size: int) -> str:
    return " " * (size - len(as_bytes(_cut(name, size))))
