"""A version space as JSON and CSV."""

import json
from collections.abc import Iterator
from typing import Any

from c45py.concepts.events import AfterCase, AfterLevel, Scored
from c45py.concepts.findings import Findings
from c45py.concepts.language import Description
from c45py.concepts.scales import Constraint, Interval
from c45py.concepts.version_space import BOTH, Verdict
from c45py.core.cases import Cases
from c45py.core.schema import Attribute
from c45py.core.spelling import written_value
from c45py.export.spreadsheet import csv_cell
from c45py.report.hypotheses import FREE, attributes_in_use, case_values, constraint_text, line_of


def as_json(found: Findings, steps: list[AfterCase | AfterLevel] | None) -> str:
    cases, space = found.cases, found.space
    positives = int(cases.class_counts()[found.settings.positive])
    result: dict[str, Any] = {
        "search": found.settings.search,
        "positive": cases.schema.classes[found.settings.positive],
        "cases": len(cases),
        "positives": positives,
        "negatives": len(cases) - positives,
        "S": hypothesis_records(found.specific, cases),
        "G": hypothesis_records(found.general, cases),
        "met": space.size == 1 if found.settings.search == BOTH else None,
        "count": space.size,
        "collapsed": space.collapse and _place(space.collapse.case, found),
    }
    if space.collapse:
        result["collapsed"]["covered_negative"] = _place(space.collapse.negative, found)
    if space.score is not None:
        result |= {"score": space.score, "accuracy": space.score / len(cases)}
    if found.settings.query:
        result["query"] = query_record(found)
    if found.confusion is not None:
        verdicts = [verdict.name.lower() for verdict in Verdict]
        rows = [dict(zip(verdicts, row, strict=True)) for row in found.confusion.tolist()]
        result["test"] = {"cases": int(found.confusion.sum()), "positives": rows[0], "negatives": rows[1]}
    if steps is not None:
        result["steps"] = [_step(step, found) for step in steps]
    return json.dumps(result, indent=2) + "\n"


def query_record(found: Findings) -> dict[str, Any] | None:
    if not found.query:
        return None
    case = _by_name(case_values(found.query.values, found.cases.schema), found.cases)
    return {"case": case, "covered_by": found.query.covering}


def _by_name(by_number: dict[int, Any], cases: Cases) -> dict[str, Any]:
    return {cases.schema.attributes[number].name: value for number, value in by_number.items()}


def hypothesis_records(descriptions: list[Description], cases: Cases) -> list[dict[str, Any]]:
    attributes = cases.schema.attributes
    return [{attributes[n].name: _constraint(each, attributes[n]) for n, each in one.items()} for one in descriptions]


def _constraint(constraint: Constraint, attribute: Attribute) -> object:
    if not isinstance(constraint, Interval):
        return constraint
    ends = {
        "at_least" if constraint.includes_low else "above": constraint.low,
        "at_most" if constraint.includes_high else "below": constraint.high,
    }
    return {name: written_value(end, attribute) for name, end in ends.items() if end is not None}


def _place(case: int, found: Findings) -> dict[str, Any]:
    is_positive = bool(found.cases.labels[case] == found.settings.positive)
    return {"case": case + 1, "line": line_of(case, found.cases), "positive": is_positive}


def _step(step: AfterCase | AfterLevel, found: Findings) -> dict[str, Any]:
    if isinstance(step, AfterCase):
        sides = {"S": step.specific, "G": step.general}
        return _place(step.case, found) | {
            name: hypothesis_records(side or [], found.cases) for name, side in sides.items()
        }

    def scored(side: list[Scored]) -> list[dict[str, Any]]:
        return [{"hypothesis": hypothesis_records([each], found.cases)[0], "score": score} for each, score in side]

    return {"level": step.level, "open": scored(step.open), "closed": scored(step.closed)}


def boundary_rows(found: Findings) -> Iterator[list[str]]:
    """A heading, and then each member of S and G."""
    attributes = attributes_in_use(found.cases.schema)
    yield ["boundary", *(attribute.name for attribute in attributes.values())]
    for name, boundary in (("S", found.specific), ("G", found.general)):
        for member in boundary:
            yield [name, *(constraint_text(member.get(number, FREE), each) for number, each in attributes.items())]


def csv_lines(found: Findings) -> Iterator[str]:
    return (",".join(map(csv_cell, row)) + "\n" for row in boundary_rows(found))
