"""The rule learner's events, as release 8 prints them."""

from c45py.core.machine import f32
from c45py.core.schema import Schema
from c45py.report.rules.text import condition_text, rule_text, ruleset_text
from c45py.rules import events

RULES_IN_A_LINE = 3


def rule_event_text(event: events.RuleEvent, schema: Schema) -> str:
    match event:
        case events.TreeStarted(tree):
            return f"\n------------------\nProcessing tree {tree}\n"
        case events.RulesetMade(tree, ruleset):
            title = "Composite ruleset" if tree is None else f"Final rules from tree {tree}"
            return f"\n{title}:\n{ruleset_text(ruleset, schema)}"
        case events.LeafStarted(label):
            return f"\n  pruning rule for {schema.classes[label]}"
        case events.RoundEnded(estimates, dropped):
            rows = "".join(_estimate_text(estimate, schema) for estimate in estimates)
            ending = "" if dropped is None else f"\teliminate test {dropped}\n"
            return f"\n     Err Used   Pess\tAbsent condition\n{rows}{ending}"
        case events.RuleInaccurate():
            return "\ttoo inaccurate\n"
        case events.RuleRepeated(number):
            return f"\tduplicates rule {number}\n"
        case events.RuleAdded(rule):
            return rule_text(rule, schema)
        case events.ClassStarted(label):
            return f"\nClass {schema.classes[label]}\n-----\nAction  Change  Value"
        case events.ClimbStarted(trial):
            return "Polish: " if trial is None else f"\n    Trial {trial}:"
        case events.RuleToggled(number, added, gain):
            return "%5d%s  %6.1f" % (number, "+" if added else "-", gain)
        case events.SubsetAssessed():
            return _assessment_text(event)
        case events.SubsetsExhausted():
            return "\n"
        case events.ClassEnded(length):
            return "\n\tBest value %.1f\n" % length
        case events.ClassesOrdered():
            return _class_order_text(event, schema)


def _estimate_text(estimate: events.RuleErrors, schema: Schema) -> str:
    figures = "   %5d%5d  %4.1f%%" % (estimate.errors, estimate.matched, f32(100 * estimate.pessimistic))
    significance = "" if estimate.significance is None else "  Sig=%.3f" % estimate.significance
    absent = "<base rule>" if estimate.absent is None else condition_text(estimate.absent, schema)
    return f"{figures}{significance}\t{absent}\n"


def _assessment_text(assessment: events.SubsetAssessed) -> str:
    inside, outside, *figures = assessment
    text = "\t" + "\n\t\t".join(_lines(inside, "%d[%d|%d=%.1f]  "))
    text += "\n\t\t%d rules, %d firings: F+=%d, F-=%d, %.1f bits (rules=%.1f)\n" % (len(inside), *figures)
    if outside is not None:
        text += "".join(f"\n\t\t{line}" for line in _lines(outside, "%d<%d|%d=%.1f> ")) + "\n\n"
    return text


def _lines(values: list[events.RuleValue], form: str) -> list[str]:
    cells = [form % value for value in values]
    return ["".join(cells[start : start + RULES_IN_A_LINE]) for start in range(0, len(cells), RULES_IN_A_LINE)]


def _class_order_text(placed: events.ClassesOrdered, schema: Schema) -> str:
    order = "".join("%5d     %s\n" % (count, schema.classes[label]) for label, count in placed.order)
    left = zip(placed.class_counts, placed.uncovered, schema.classes, strict=True)
    rows = "".join("%5d %7d      %s\n" % row for row in left)
    return f"\nFalsePos  Class\n{order}\nItems: Uncovered   Class\n{rows}\n"
