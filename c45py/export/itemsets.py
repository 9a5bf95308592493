"""Itemsets and association rules as CSV and JSON, in chunks."""

from collections.abc import Iterator

from c45py.core.buffers import Buffer
from c45py.core.text_buffer import MOST_DECIMALS
from c45py.itemsets.result import MiningResult
from c45py.itemsets.rows import MEASURES
from c45py.report.itemsets.lines import LineLayout, OutputColumn, delimited, lines


def csv_chunks(result: MiningResult) -> Iterator[bytes | Buffer]:
    """A set of items is one cell, `{a,b}`. The braces keep a spreadsheet from taking it for a number or a formula."""
    sides = [OutputColumn('"{', "lhs"), OutputColumn('}","{', "rhs")] if result.rules else [OutputColumn('"{', "lhs")]
    measures = measure_names(result)
    figures = [_figure('}",' if name == measures[0] else ",", name) for name in measures]
    yield ",".join(["lhs,rhs" if result.rules else "items", *measures]).encode() + b"\n"
    yield from lines(result, LineLayout([*sides, *figures], "\n", _csv_spelling, ",", "inf"))


def json_chunks(result: MiningResult) -> Iterator[bytes | Buffer]:
    """One object, whose last member is the list, with a row on each line."""
    import json

    search, rules, total = result.search, result.rules, result.baskets.total
    about: dict[str, object] = {
        "baskets": total,
        "min_count": search.min_count,
        "min_support": search.min_count / max(total, 1) if result.support is None else float(result.support),
    }
    if rules:
        about |= {"min_confidence": float(rules.confidence), "min_lift": float(rules.lift)}
        sides = [OutputColumn(',\n{"lhs": [', "lhs"), OutputColumn('], "rhs": [', "rhs")]
    else:
        about["kind"] = search.listing.value
        sides = [OutputColumn(',\n{"items": [', "lhs")]
    about |= {"sort": result.sort, "top": result.top, "rules" if rules else "itemsets": []}
    measures = measure_names(result)
    figures = [_figure(f'{"]" * (name == measures[0])}, "{name}": ', name) for name in measures]
    yield json.dumps(about).removesuffix("]}").encode()
    for number, chunk in enumerate(lines(result, LineLayout([*sides, *figures], "}", json.dumps, ", ", "null"))):
        yield chunk if number else chunk[1:]  # the first row follows no comma
    yield b"\n]}\n"


def measure_names(result: MiningResult) -> tuple[str, ...]:
    return MEASURES if result.rules else ("count", "support")


def _figure(before: str, name: str) -> OutputColumn:
    return OutputColumn(before, name, 0 if name == "count" else MOST_DECIMALS)


def _csv_spelling(name: str) -> str:
    return delimited(name).replace('"', '""')
