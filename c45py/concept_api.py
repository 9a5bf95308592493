"""`c45py.version_space`: the command `version-space`, from Python."""

import os
from dataclasses import replace
from typing import Any

import numpy as np

from c45py.api import Path, cases_for, load, reading_options, source_of, warn
from c45py.concepts.findings import Findings, findings
from c45py.concepts.version_space import ConceptSettings, Verdict, learn_concept
from c45py.core.arrays import AnyArray
from c45py.core.cases import Cases
from c45py.export.version_space import boundary_rows, hypothesis_records, query_record
from c45py.learners.concept import positive_class, value_groups
from c45py.report.hypotheses import attributes_in_use
from c45py.report.version_space import VersionSpaceReport


class VersionSpaceResult:
    """A hypothesis is a dictionary of its constraints, as in the command's JSON. `print` gives the report."""

    def __init__(self, found: Findings) -> None:
        self._found = found
        self.specific = hypothesis_records(found.specific, found.cases)
        self.general = hypothesis_records(found.general, found.cases)
        self.size = found.space.size
        """How many hypotheses lie from S to G, if they were counted."""
        self.collapsed = found.space.collapse is not None
        self.query = query_record(found)

    def __str__(self) -> str:
        report = VersionSpaceReport(self._found.cases, self._found.settings, "")
        return "".join([report.concept(), *report.ending(self._found)]).lstrip("\n")

    def __repr__(self) -> str:
        return f"<c45py version space: {len(self.specific)} in S, {len(self.general)} in G>"

    def predict(self, data: Any) -> AnyArray:
        """For each case `positive`, `negative` or `undecided`."""
        schema = self._found.cases.schema
        cases = cases_for(data, schema, set(attributes_in_use(schema)))
        return np.array([verdict.name.lower() for verdict in Verdict], object)[self._found.space.verdicts(cases.values)]

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each member of S and G, and a column for each attribute."""
        import pandas

        heading, *rows = boundary_rows(self._found)
        return pandas.DataFrame(rows, columns=heading)


def version_space(
    data: Any, positive: object = None, *, hierarchy: Path | None = None, **options: Any
) -> VersionSpaceResult:
    """Learn one class as a conjunctive concept, from `Cases` or from what `load` takes, with its keywords.

    The other keywords are the options of `c45py version-space`.
    """
    reading = reading_options(data, options)
    ConceptSettings.check_names(options)
    settings = ConceptSettings(**options)
    cases = data if isinstance(data, Cases) else load(data, **reading)
    source = source_of(data, **reading) if isinstance(data, str | os.PathLike) else None
    names = dict(zip(cases.schema.class_values, cases.schema.classes, strict=False))
    concept = positive_class(source, cases, None if positive is None else names.get(positive, str(positive)))
    groups = value_groups(source, cases.schema, None if hierarchy is None else os.fspath(hierarchy), warn)
    settings = replace(settings, positive=concept, groups=groups)
    return VersionSpaceResult(findings(cases, settings, learn_concept(cases, settings), None))
