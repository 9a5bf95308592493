"""What a search for itemsets or rules read and was asked for, in words."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from c45py.core.baskets import Baskets
from c45py.core.errors import setting
from c45py.core.text import counted
from c45py.itemsets.result import MiningResult
from c45py.itemsets.settings import UNBOUNDED


def baskets_read(baskets: Baskets, file: str) -> str:
    return f"\nRead {counted(baskets.total, 'basket')} ({counted(len(baskets.names), 'item')}) from {file}\n"


def thresholds(result: MiningResult, spelled: Callable[[str], str]) -> list[str]:
    search, rules = result.search, result.rules
    baskets = counted(search.min_count, "basket")
    lines = [f"Minimum support {baskets if result.support is None else f'{_percent(result.support)} ({baskets})'}"]
    if rules:
        lines.append(f"Minimum confidence {_percent(rules.confidence)}")
    if rules and rules.lift:
        lines.append(f"Minimum lift {_decimal(rules.lift)}")
    if search.max_length != UNBOUNDED:
        lines.append(f"At most {counted(search.max_length, 'item')}")
    if rules and rules.max_rhs > 1:
        lines.append(f"At most {rules.max_rhs} items on the right")
    if rules and rules.best_by:
        adds = "adds to it significantly" if rules.significant else "adds to it"
        lines.append(f"The best rule of each itemset, if every item on its left {adds}")
    elif rules and not rules.keep_redundant:
        lines.append("No redundant rules")
    if result.automatic:
        lines.append(
            f"Found by lowering the thresholds; to list all that meet them, give {spelled(as_options(result))}"
        )
    return lines


def as_options(result: MiningResult) -> str:
    """The thresholds of a page, as settings."""
    values, rules = {"support": _percent(result.support or Fraction(0))}, result.rules
    if rules:
        values["confidence"] = _percent(rules.confidence)
    options = [setting(name, value) for name, value in values.items()]
    if rules and rules.best_by:
        options += [setting("min_lift", _decimal(rules.lift)), setting("max_length", str(result.search.max_length))]
    return " ".join(options)


def _percent(share: Fraction) -> str:
    return f"{_decimal(100 * share)}%"


def _decimal(number: Fraction) -> str:
    return format(Decimal(number.numerator) / number.denominator, "f")
