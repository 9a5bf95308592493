"""From a file to baskets, and from baskets to a result. A basket file is mined without NumPy."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from unicodedata import normalize

from c45py.core.errors import InputError, setting
from c45py.core.run import Run
from c45py.files.baskets import read_baskets
from c45py.files.source import Source
from c45py.itemsets.result import MiningResult, Request, mine
from c45py.itemsets.settings import DEFAULT_LIMIT, HELD_LIMIT, UNBOUNDED, AssociationSettings, ItemsetSearch, Listing
from c45py.learners.apriori.basket_input import BasketInput
from c45py.learners.apriori.options import MOST_DIGITS, AprioriSettings


def read_input(source: Source, basket_file: str | None, settings: AprioriSettings, run: Run) -> BasketInput:
    if basket_file is not None and not settings.basket:
        skipped = (each and min(each, UNBOUNDED) for each in (settings.skip_lines, settings.skip_columns))
        skip_lines, skip_columns = skipped
        return BasketInput(read_baskets(basket_file, source.options, skip_lines, skip_columns, run.note))
    from c45py.learners.apriori.tables import file_input

    return file_input(source._replace(stem=basket_file or source.stem), settings, run)


def find(read: BasketInput, settings: AprioriSettings, run: Run) -> MiningResult:
    listing = Listing(settings.itemsets or "all")
    search = ItemsetSearch(
        _bound(settings.min_count or 0),
        listing,
        _bound(settings.max_length or UNBOUNDED),
        _bound(settings.limit or (DEFAULT_LIMIT if listing is Listing.ALL else HELD_LIMIT)),
        run.jobs,
        _chosen_items("exclude", settings.exclude, read) or frozenset(),
    )
    rules = None if settings.itemsets else _rule_settings(read, settings)
    top = settings.top and _bound(settings.top)
    return mine(read.baskets, Request(search, rules, settings.support, settings.confidence, settings.sort, top), run)


def _bound(number: int) -> int:
    """One too large for a kernel binds nothing, and neither does the largest that fits."""
    return min(number, int(10**MOST_DIGITS))


def _rule_settings(read: BasketInput, settings: AprioriSettings) -> AssociationSettings:
    lhs, rhs = _chosen_items("lhs", settings.lhs, read), _chosen_items("rhs", settings.rhs, read)
    if settings.class_rules:
        if rhs is not None and not rhs.issubset(read.classes):
            raise InputError(f"with {setting('class_rules')}, {setting('rhs')} may name only classes")
        rhs = rhs or frozenset(read.classes)
    return AssociationSettings(
        lift=settings.min_lift or Fraction(0),
        max_rhs=_bound(settings.max_rhs),
        lhs=lhs,
        rhs=rhs,
        keep_redundant=not settings.no_redundant,
    )


def _chosen_items(option: str, values: Sequence[str], read: BasketInput) -> frozenset[int] | None:
    """Each value is an item, an attribute, or several between commas."""
    if not values:
        return None
    meanings = {name: range(number, number + 1) for number, name in enumerate(read.baskets.names)}
    meanings |= {name: items for name, items in read.attributes.items() if name not in meanings}
    items: set[int] = set()
    for value in (normalize("NFC", value) if value not in meanings else value for value in values):
        for name in [value] if value in meanings else map(str.strip, value.split(",")):
            if name not in meanings:
                raise InputError(f"for {setting(option)}, the input has no item {name!r}{_hint(name, meanings)}")
            items.update(meanings[name])
    return frozenset(items)


def _hint(name: str, names: Iterable[str]) -> str:
    from difflib import get_close_matches

    folded = {each.casefold(): each for each in names}
    for match in get_close_matches(name.casefold(), folded, 1, 0.5):
        return f"; did you mean {folded[match]!r}?"
    return f"; {setting('itemsets', 'all')} {setting('max_length', '1')} lists items"
