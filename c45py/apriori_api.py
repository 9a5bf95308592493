"""`c45py.apriori`: the command `apriori`, from Python."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView
from typing import Any

import numpy as np

from c45py.api import FOR_FILES_ONLY, Path, reading_options, run_on, source_of
from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting, with_keywords
from c45py.core.read_options import ReadOptions
from c45py.core.run import NoteObserver, Run
from c45py.core.text import as_text, counted
from c45py.export.itemsets import measure_names
from c45py.files.atomic import write_files
from c45py.files.basket_tables import item_name, listed_baskets
from c45py.files.frames.cases import training_cases
from c45py.files.frames.cells import factors_of
from c45py.files.frames.frame import frame_of
from c45py.files.frames.reading import PLACE
from c45py.files.source import named_columns
from c45py.itemsets.result import MiningResult
from c45py.itemsets.rows import rows_of
from c45py.learners.apriori.basket_input import BasketInput
from c45py.learners.apriori.job import find, read_input
from c45py.learners.apriori.options import FOR_CASES, AprioriSettings
from c45py.learners.apriori.tables import cases_input, one_hot_input, table_input
from c45py.report.itemsets.listing import listing

COLUMN_KEYWORDS = ("target", "nominal", "continuous", "ignore")
FLAG_TYPES = (int, float, np.number, np.bool_)


class AprioriResult:
    """The rules or the itemsets. Each is a dictionary, as in the command's JSON, and `print` gives the report."""

    def __init__(self, result: MiningResult, given_items: Mapping[str, Any]) -> None:
        self._result, self._batches = result, list(result.batches)
        self._items = [given_items.get(name, name) for name in result.baskets.names]
        self.baskets, self.min_count = result.baskets.total, result.search.min_count
        self.min_confidence = float(result.rules.confidence) if result.rules else None
        self.columns = [*(("lhs", "rhs") if result.rules else ("items",)), *measure_names(result)]

    def __len__(self) -> int:
        return sum(batch.rows for batch in self._batches)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self._rows())

    def __str__(self) -> str:
        chunks = listing(self._result._replace(batches=iter(self._batches)), with_keywords)
        return as_text(b"".join(chunks)).lstrip("\n")

    def __repr__(self) -> str:
        rows = counted(len(self), "rule" if self._result.rules else "itemset")
        return f"<c45py apriori: {rows} from {counted(self.baskets, 'basket')}>"

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each rule or itemset. A set of items is a tuple."""
        import pandas

        types = dict.fromkeys(measure_names(self._result), float) | {"count": int}
        return pandas.DataFrame(self._rows(), columns=self.columns).astype(types)

    def plot(self, path: Path) -> None:
        """Write the picture of `--plot`, as .png, .svg or .pdf."""
        from c45py.export.itemset_plots import plot

        suffix = os.fspath(path).rpartition(".")[2].lower()
        if suffix not in ("png", "svg", "pdf"):
            raise InputError("a picture needs a .png, .svg or .pdf file")
        name = counted(self.baskets, "basket")
        write_files({os.fspath(path): [plot(self._result, self._batches, name, suffix)]})

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        item = self._items.__getitem__
        for left, right, (count, *measures) in rows_of(self._batches, self.baskets):
            if right:
                yield tuple(map(item, left)), tuple(map(item, right)), int(count), *measures
            else:
                yield tuple(map(item, left)), int(count), measures[0]


def apriori(data: Any = None, *, baskets: Any = None, jobs: int | None = None, **options: Any) -> AprioriResult:
    """Mine a list of baskets, or `Cases`, or what `load` takes, with its keywords; or else the file of `baskets`.

    The other keywords are the options of `c45py apriori`.
    """
    if (data is None) == (baskets is None):
        raise TypeError("give either data or baskets=")
    reading = reading_options(data, options)
    AprioriSettings.check_names(options)
    options = {name: value for name, value in options.items() if value is not None}
    settings, run = AprioriSettings(**options), run_on(jobs)
    given = {name for name, value in (options | reading).items() if value is not None and value is not False}
    settings.check(given | {"baskets"} if isinstance(baskets, str | os.PathLike) else given)

    items: dict[str, Any] = {}
    if isinstance(baskets, str | os.PathLike):
        read = read_input(source_of(baskets, **reading), os.fspath(baskets), settings, run)
    elif isinstance(data, str | os.PathLike):
        read = read_input(source_of(data, **reading), None, settings, run)
    elif isinstance(data, Cases):
        read = _cases_input(data, settings, run)
    elif not settings.basket and (baskets is not None or (given.isdisjoint(FOR_CASES) and _lists_baskets(data))):
        if for_files := sorted(given & {*FOR_CASES, *ReadOptions._fields}):
            raise InputError(f"{setting(for_files[0])} is for files and tables, and not for a list of baskets")
        read = BasketInput(listed_baskets(data if baskets is None else baskets, items))
    else:
        read = _frame_input(baskets if data is None else data, reading, settings, run, items)
    return AprioriResult(find(read, settings, run), items)


def _lists_baskets(data: Any) -> bool:
    """Rows with named cells, and rows that are all flags, are a table."""
    if isinstance(data, list | tuple):
        if data and all(isinstance(row, Mapping) or hasattr(row, "_fields") for row in data):
            return False
        is_even = all(isinstance(row, list | tuple | np.ndarray) and len(row) == len(data[0]) > 1 for row in data)
        return not (
            data and is_even and all(isinstance(cell, FLAG_TYPES) and cell in (0, 1) for row in data for cell in row)
        )
    if isinstance(data, np.ndarray):
        return data.ndim == 1 and not data.dtype.names
    return isinstance(data, Iterator | set | frozenset | ValuesView) or type(data).__name__ == "Series"


def _cases_input(cases: Cases, settings: AprioriSettings, run: Run) -> BasketInput:
    if settings.basket:
        raise TypeError("basket= says how to read data, and these cases are read already")
    if settings.needs_class and not cases.schema.classes:
        raise InputError("these cases have no class; name one with target= when you load them")
    options = cases.schema.read_options
    is_table = options.target is not None
    return (is_table and one_hot_input(cases, PLACE, options, settings, run)) or cases_input(cases, settings, run)


def _frame_input(
    data: Any, reading: dict[str, Any], settings: AprioriSettings, run: Run, items: dict[str, Any]
) -> BasketInput:
    frame = frame_of(data)
    names, classes = frame.header.names, reading.pop("classes", None)
    by_name = {key: _named(value, names) if key in COLUMN_KEYWORDS else value for key, value in reading.items()}
    options = source_of(PLACE, **by_name).options
    if options.encoding or options.separator or options.decimal or options.no_header:
        raise InputError(FOR_FILES_ONLY)

    def infer(note: NoteObserver) -> Cases:
        return training_cases(
            frame, classes, options.target, options.nominal, options.ignore, note, settings.needs_class,
            options.continuous, options.unknown, options.date_format,
        )  # fmt: skip

    read = table_input(frame, options if classes is None else options._replace(target="class"), settings, run, infer)
    items.update((name, label) for name, label in zip(names, frame.labels, strict=True) if name == str(label))
    for place in named_columns(settings.item, names, "item", PLACE):
        factors = factors_of(frame.columns[place])
        items.update(zip(map(item_name, factors.texts), factors.distinct, strict=True))
    return read


def _named(columns: Any, names: Sequence[str]) -> Any:
    """With each position turned into its column's name."""
    if isinstance(columns, Iterable) and not isinstance(columns, str):
        return [_named(column, names) for column in columns]
    return names[int(columns)] if isinstance(columns, int | np.integer) and 0 <= columns < len(names) else columns
