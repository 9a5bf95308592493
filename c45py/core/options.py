"""Options, each declared once as a field. Flags, keywords and estimators' parameters all follow from that."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import field, fields
from math import inf
from numbers import Integral, Real
from typing import Any, NamedTuple

from c45py.core.errors import InputError, setting
from c45py.core.frozen import Frozen
from c45py.core.text import nearest


class Option(NamedTuple):
    name: str
    default: Any
    help: str
    flag: str = ""
    """The short one. The long one is the name."""
    range: tuple[float, float] | None = None
    """A whole number as the least marks an option that takes whole numbers. The most may be `inf`."""
    choices: tuple[str, ...] = ()
    metavar: str = ""
    """By default `N`, or the choices."""
    parse: Callable[[Any], Any] | None = None
    """For any other kind of value: its plain form, from that or from what was typed, or a ValueError with the cause."""

    @property
    def is_whole(self) -> bool:
        return self.range is not None and isinstance(self.range[0], int)

    def checked(self, value: Any) -> Any:
        """The value as a plain Python one. An option with no range, choices or parser is on or off."""
        if value is None and self.default is None:
            return None
        if self.parse:
            try:
                return self.parse(value)
            except ValueError as error:
                raise InputError(f"{self.name}: {error}") from None
        if self.choices:
            if value in self.choices:
                return str(value)
            wanted = f"one of {', '.join(self.choices)}"
        elif self.range:
            least, most = self.range
            is_number = issubclass(type(value), Integral if self.is_whole else Real)
            if is_number and least <= value <= most and value != inf:
                return int(value) if self.is_whole else float(value)
            end = "up" if most == inf else f"to {most:,}"
            wanted = f"{'a whole number' if self.is_whole else 'a number'} from {least:,} {end}"
        elif value in (True, False):
            return bool(value)
        else:
            wanted = "True or False"
        raise InputError(f"{self.name} must be {wanted}, and not {value!r}")


SEED = Option("seed", 0, "Seeds the random choices.", range=(0, 10**9))
JOBS = Option("jobs", None, "Threads to use; the result is the same for any number.", "-j", (1, 256))


def option(default: Any, flag: str = "", *, help: str, **details: Any) -> Any:
    """A field of `Settings`. The details are those of `Option`."""
    return field(default=default, metadata={"option": Option("", default, help, flag, **details)})


def names_option(*, metavar: str, help: str) -> Any:
    """A field that holds any number of names. On the command line it may be repeated."""
    return option((), help=help, metavar=metavar, parse=_names)


def _names(given: Any) -> tuple[str, ...]:
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    return () if given is None else tuple(map(str, [given] if is_one else given))


def seed_option() -> Any:
    return field(default=SEED.default, metadata={"option": SEED})


class Settings(Frozen):
    """The fields that are declared as options are checked."""

    def __post_init__(self) -> None:
        for each in self.options():
            object.__setattr__(self, each.name, each.checked(getattr(self, each.name)))

    @classmethod
    def options(cls) -> list[Option]:
        return [each.metadata["option"]._replace(name=each.name) for each in fields(cls) if each.metadata]

    @classmethod
    def check_names(cls, names: Any) -> None:
        known = [each.name for each in cls.options()]
        for name in names:
            if name not in known:
                raise TypeError(f"there is no option `{name}`{nearest(name, known)}")

    def doubts(self) -> Iterator[str]:
        """A note for each percentage that looks like a share, as Weka takes it."""
        for each in self.options():
            if each.metavar == "PERCENT" and 0 < (value := getattr(self, each.name) or 0) < 1:
                meant = f"{100 * value:g}"
                yield f"{setting(each.name)} is in percent, so {value:g} means {value:g}%; {meant} means {meant}%"


class PruningSettings(Settings):
    """What C4.5's trees and rules share."""

    confidence: float = option(
        25.0, "-c", range=(0.001, 100.0), metavar="PERCENT", help="Pruning confidence; lower prunes more."
    )
    seed: int = seed_option()
