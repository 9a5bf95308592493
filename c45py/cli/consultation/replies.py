"""The replies that a consultation takes: a number or a range, and a value or probabilities."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import islice

from c45py.core.machine import f32
from c45py.core.schema import Attribute, Kind
from c45py.core.spelling import number_text
from c45py.files.scanner import Name, scan_names
from c45py.model.answers import NEGLIGIBLE, Chances, Span

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
# In single precision 0.6 and 0.4 come to a little over 1, which release 8 refuses.
ROUNDING = 1e-5
MOST_DASHES = 10
NO_SPAN = "Must be a continuous value or range\n"
NO_CHANCES = "Probability values must sum to 1\n"


class Complaint(Exception):
    """What to tell the user before asking again."""


def parse_reply(line: str, attribute: Attribute, next_line: Callable[[], str], release8: bool) -> Span | Chances:
    """`next_line` supplies the rest of a list whose line ends in a comma."""
    if attribute.kind is Kind.CONTINUOUS:
        return _formed_span(line, attribute) if attribute.has_form or attribute.origin else _span(line)
    return _filled_up(_probabilities(_listed(line, next_line), attribute), 0 if release8 else ROUNDING)


def _span(line: str) -> Span:
    match = re.fullmatch(rf"({NUMBER})(?:\s*-\s*({NUMBER}))?", line.strip())
    if match:
        span = Span(f32(float(match[1])), f32(float(match[2] or match[1])))
        if math.isfinite(f32(span.high - span.low)):
            return span
    raise Complaint(NO_SPAN)


def _formed_span(line: str, attribute: Attribute) -> Span:
    """A value as a table would have it, or two with a dash between them. Dates have dashes of their own."""
    from c45py.files.tables.matching import number_column

    column = number_column(attribute, 0)
    halves = [(line[: dash.start()], line[dash.end() :]) for dash in islice(re.finditer("-", line), MOST_DASHES)]
    for ends in [*(each for each in halves if each[0].endswith(" ")), (line, line), *halves]:
        span = Span(*(column.held(column.number(end.strip()))[0] for end in ends))
        if math.isfinite(f32(span.high - span.low)):
            return span
    raise Complaint(f"{NO_SPAN.rstrip()}, such as {number_text(0, attribute)}\n")


def _listed(line: str, next_line: Callable[[], str]) -> Iterator[Name]:
    while True:
        end = ","
        for name in scan_names(line):
            yield name
            end = name.end
        if end != ",":
            return
        line = next_line()


def _probabilities(names: Iterator[Name], attribute: Attribute) -> list[float]:
    probabilities = [0.0] * len(attribute.values)
    for name in names:
        if name.text not in attribute.values:
            raise Complaint(f"\tPermissible values are {', '.join(attribute.values)}\n")
        figure = next(names, None) if name.end == ":" else name._replace(text="1")
        if figure is None or figure.end == ":" or not re.fullmatch(NUMBER, figure.text):
            raise Complaint(NO_CHANCES)
        probabilities[attribute.values.index(name.text)] = f32(float(figure.text))
        if figure.end != ",":
            break
    return probabilities


def _filled_up(probabilities: list[float], slack: float) -> Chances:
    """The values that were given no probability share what is left."""
    given = [probability for probability in probabilities if probability > NEGLIGIBLE]
    others = len(probabilities) - len(given)
    rest = 1.0
    for probability in given:
        rest = f32(rest - probability)
    if rest < -slack or (rest > NEGLIGIBLE and not others):
        raise Complaint(NO_CHANCES)
    return Chances(tuple(each if each > NEGLIGIBLE else f32(max(rest, 0) / others) for each in probabilities))
