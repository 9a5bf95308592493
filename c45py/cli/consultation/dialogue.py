"""The rounds of a consultation, and what it remembers from one to the next."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from c45py.cli.consultation.prompts import Prompt, say
from c45py.cli.consultation.replies import Complaint, parse_reply
from c45py.core.schema import Schema
from c45py.model.answers import Answer
from c45py.report.consultation import question

NEXT_ROUND = f"\n{'-' * 43}\n\n"


class Dialogue:
    def __init__(self, schema: Schema, prompt: Prompt, show_model: Callable[[int], None]) -> None:
        self.schema, self.prompt, self.show_model = schema, prompt, show_model
        self.answers: dict[int, Answer] = {}
        self.asked: set[int] = set()

    def run(self, decide: Callable[[], str]) -> None:
        """Give one decision after another, until the user quits or the input ends."""
        with suppress(EOFError):
            say("\n")
            say(decide())
            while (choice := self._choice()) != "q":
                self.asked.clear()
                if choice == "n":
                    self.answers.clear()
                say(NEXT_ROUND)
                say(decide())

    def answer(self, attribute: int, node: int = 0) -> Answer:
        """Ask, unless this round already has. `node` is where `?t` shows the model from."""
        while attribute not in self.asked:
            self._ask(attribute, node)
        return self.answers.get(attribute)

    def _ask(self, number: int, node: int) -> None:
        attribute = self.schema.attributes[number]
        line = self.prompt(question(attribute, self.answers.get(number)), attribute.values)
        if line.lstrip().startswith("?t"):
            self.show_model(node)
            return
        if line.lstrip().startswith("?"):
            self.answers[number] = None
        elif line.strip():
            try:
                more = partial(self.prompt, "", attribute.values)
                self.answers[number] = parse_reply(line, attribute, more, self.schema.release8)
            except Complaint as complaint:
                say(str(complaint))
                self.answers[number] = None
                return
        self.asked.add(number)

    def _choice(self) -> str:
        while True:
            say("\n")
            choice = self.prompt("Retry, new case or quit [r,n,q]: ", ())[:1]
            if choice in ("r", "n", "q"):
                return choice
            say("Please enter 'r', 'n' or 'q'")
