"""What a names file declares: the classes and the attributes."""

from dataclasses import dataclass, field
from enum import Enum


class Kind(Enum):
    CONTINUOUS = "continuous"
    NOMINAL = "nominal"
    IGNORED = "ignore"


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Kind
    values: tuple[str, ...] = ()
    collected: bool = False
    """Declared `discrete`: its values are numbered as the data first show them."""
    limit: int | None = None
    """The most values that a collected attribute may have, if it declares that."""


@dataclass(frozen=True)
class Schema:
    attributes: tuple[Attribute, ...]
    classes: tuple[str, ...]
    class_name: str = "class"
    class_column: int | None = None
    """Where the class stands in a row of the data file, if not last."""
    release8: bool = field(default=False, compare=False)
    """Whether there is a run of release 8 to match, so that its quirks are kept. `Source.keeps_quirks` decides."""

    def numbers_of(self, kind: Kind) -> list[int]:
        """The positions of the attributes of one kind."""
        return [number for number, attribute in enumerate(self.attributes) if attribute.kind is kind]
