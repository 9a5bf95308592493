"""The one exception that means "the input is at fault, not the program", and how a message names a setting."""

import re

_SETTING = "(?s)\ue000([a-z_]+)(?:=(.*?))?\ue001"  # private characters, which `shown` escapes in a user's text


def setting(name: str, value: str | None = None) -> str:
    """A setting's place in a message or a note. Each front end spells it in its own way."""
    return f"\ue000{name}{'' if value is None else '=' + value}\ue001"


def with_flags(message: str) -> str:
    def flag(match: re.Match[str]) -> str:
        dashes = "--" if match[1][1:] else "-"
        return dashes + match[1].replace("_", "-") + ("" if match[2] is None else f" {_as_typed(match[2])}")

    return re.sub(_SETTING, flag, message)


def _as_typed(value: str) -> str:
    """In the shell's quotes if it needs them. Bars stand between choices."""
    from shlex import quote

    return value if re.fullmatch(r"[\w|]+", value) else quote(value)


def with_keywords(message: str) -> str:
    return re.sub(_SETTING, lambda match: f"{match[1]}={'' if match[2] is None else repr(match[2])}", message)


class InputError(ValueError):
    """Bad input, or a job past a stated limit.

    The message is `file:line: cause` where there is a place, and then the mend where there is one.
    """

    def __str__(self) -> str:
        return with_keywords(self.message)

    @property
    def message(self) -> str:
        """With its settings not yet spelled."""
        return super().__str__()


class ContinuousTargetError(InputError):
    """Classes were asked for, and the target is a measurement."""


FOR_NUMBERS = "to predict a number, use the learner `model-tree` or `linear`"
FOR_CLASSES = "to predict a class, use a learner such as `compact`, `tree` or `forest`"


def refuse_weights(weights: object, job: str) -> None:
    """For a job that counts every case once, and would silently give the result for other data."""
    if weights is not None:
        raise InputError(f"the cases have weights, and {job} cannot use them; remove them, or repeat the rows instead")
