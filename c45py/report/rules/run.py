"""The whole report of a run of the rule generator."""

from collections.abc import Callable

from c45py.core.events import NoteObserver, ignore
from c45py.core.schema import Schema
from c45py.core.text import as_bytes
from c45py.report.rules.evaluation import evaluation_report
from c45py.report.rules.trace import event_text
from c45py.rules.evaluation import Evaluations
from c45py.rules.events import RuleEvent


class RulesReport:
    """Give `observe` the learner's events, as they come or afterwards, and then call `finish`."""

    def __init__(
        self, write: Callable[[bytes], object], schema: Schema, verbosity: int = 0, note: NoteObserver = ignore
    ) -> None:
        self._write, self._schema, self._verbosity, self._note = write, schema, verbosity, note

    def observe(self, event: RuleEvent) -> None:
        self._write(as_bytes(event_text(event, self._schema)))

    def finish(self, evaluations: Evaluations) -> None:
        for text in evaluation_report(evaluations, self._verbosity, self._note):
            self._write(as_bytes(text))
