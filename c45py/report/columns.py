"""How each of a table's columns was understood."""

from collections.abc import Sequence

import numpy as np

from c45py.core.arrays import AnyArray
from c45py.core.cases import NO_LABEL, Cases
from c45py.core.schema import Attribute, Kind
from c45py.core.spelling import number_text
from c45py.core.text import counted, shown
from c45py.report.layout import table

MOST_VALUES_SHOWN = 3


def columns_text(cases: Cases) -> str:
    """A row for each attribute, and last any class."""
    schema = cases.schema
    rows = [_row(attribute, cells) for attribute, cells in zip(schema.attributes, cases.values.T, strict=True)]
    if schema.classes:
        known = cases.labels[cases.labels != NO_LABEL]
        rows.append(
            (shown(schema.class_name), "class", str(len(cases) - len(known)), _commonest(schema.classes, known))
        )
    return f"{counted(len(cases), 'case')}\n\n" + table(("Column", "Type", "Unknown", "Values"), rows, "<<><")


def _row(attribute: Attribute, cells: AnyArray) -> tuple[str, str, str, str]:
    if attribute.kind is Kind.IGNORED:
        return shown(attribute.name), "ignored", "", attribute.why_ignored
    known = cells[~np.isnan(cells)]
    if attribute.kind is Kind.NOMINAL:
        values = _commonest(attribute.values, known)
    else:
        values = " to ".join(number_text(end(known), attribute) for end in (np.min, np.max) if len(known))
    return shown(attribute.name), attribute.type_name, str(len(cells) - len(known)), values


def _commonest(values: Sequence[str], codes: AnyArray) -> str:
    counts = np.bincount(codes.astype(np.intp), minlength=len(values))
    order = np.argsort(-counts, kind="stable")
    text = ", ".join(f"{shown(values[code])} ({counts[code]})" for code in order[:MOST_VALUES_SHOWN])
    return text + f", and {len(values) - MOST_VALUES_SHOWN} more" * (len(values) > MOST_VALUES_SHOWN)
