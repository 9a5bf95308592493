"""The report of `c45py apriori`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil, log10

from c45py.core.baskets import Baskets
from c45py.core.buffers import Buffer
from c45py.core.text import as_bytes, counted
from c45py.core.text_buffer import MOST_DECIMALS
from c45py.itemsets.levels import MOST_CANDIDATES_SHOWN, CandidateItemset, Level
from c45py.itemsets.result import MiningResult
from c45py.itemsets.rows import ItemsetBatch
from c45py.itemsets.settings import Listing
from c45py.report.itemsets.lines import LineLayout, OutputColumn, delimited, lines
from c45py.report.itemsets.wording import thresholds
from c45py.report.layout import table


def levels_text(levels: Iterable[Level], baskets: Baskets, min_count: int) -> str:
    def row(candidate: CandidateItemset) -> list[str]:
        items = ", ".join(delimited(baskets.names[item]) for item in candidate.items)
        if candidate.baskets is None:
            return ["", "pruned", items]
        return [str(candidate.baskets), "frequent" if candidate.baskets >= min_count else "infrequent", items]

    text = ""
    for level in levels:
        candidates = counted(level.joined, "candidate")
        joined = candidates if level.size == 1 else f"{candidates} joined, {level.pruned} pruned"
        text += f"\nLevel {level.size}: {joined}, {level.frequent} frequent"
        if level.candidates:
            text += "\n\n" + table(["Count", "Outcome", "Candidate"], map(row, level.candidates), "><<")
        else:
            text += f" (over {MOST_CANDIDATES_SHOWN} are not listed)\n"
    return text


def listing(result: MiningResult, spelled: Callable[[str], str]) -> Iterator[bytes | Buffer]:
    """The thresholds, the rows, and how many they were. Settings are `spelled` as flags or as keywords."""
    rows = 0

    def counting(batches: Iterable[ItemsetBatch]) -> Iterator[ItemsetBatch]:
        nonlocal rows
        for batch in batches:
            rows += batch.rows
            yield batch

    kind = "frequent" if result.search.listing is Listing.ALL else result.search.listing.value
    noun = "rule" if result.rules else f"{kind} itemset"
    title = f"The best {counted(result.top, noun)}" if result.top else f"{noun.capitalize()}s"
    order = f", by {result.sort}" if result.sort else ""
    yield as_bytes(f"\n{title}{order}:\n" + "".join(f"\t{line}\n" for line in thresholds(result, spelled)))
    headings, layout = _layout(result)
    for number, chunk in enumerate(lines(result._replace(batches=counting(result.batches)), layout)):
        if not number:
            yield as_bytes(headings)
        yield chunk
    yield as_bytes(f"\n{counted(rows, noun)}\n")


def _layout(result: MiningResult) -> tuple[str, LineLayout]:
    total = result.baskets.total
    # Enough decimals for the least support to show two digits.
    decimals = min(max(ceil(log10(max(total, 1) / result.search.min_count)) + 1, 3), MOST_DECIMALS)
    digits = len(str(total))
    columns = [
        OutputColumn("\t", "count", 0, max(digits, 5)),
        OutputColumn("  ", "support", decimals - 2, max(decimals + 2, 6), scale=100),
    ]
    if not result.rules:
        items = OutputColumn("%  ", "lhs")
        return _headings(columns, "Itemset"), LineLayout([*columns, items], "\n", delimited, ", ", "")
    columns += [
        OutputColumn("%  ", "confidence", 1, 9, scale=100),
        OutputColumn("%  ", "lift", 2, decimals + 3),
        OutputColumn("  ", "leverage", decimals, max(decimals + 3, 8)),
        OutputColumn("  ", "conviction", 2, max(digits + 3, 10)),
    ]
    sides = [OutputColumn("  ", "lhs"), OutputColumn(" -> ", "rhs")]
    return _headings(columns, "Rule"), LineLayout([*columns, *sides], "\n", delimited, ", ", "inf")


def _headings(figures: Sequence[OutputColumn], last: str) -> str:
    widths = [column.width + (column.scale == 100) for column in figures]
    names = [column.name.capitalize() for column in figures]
    return "\n" + "".join(
        "\t" + "  ".join([*map(str.rjust, words, widths), end]) + "\n"
        for words, end in ((names, last), (["-" * len(name) for name in names], "-" * len(last)))
    )
