"""What a names file declares: the classes and the attributes."""

from dataclasses import dataclass, field
from enum import Enum

from c45py.core.dates import parts_of
from c45py.core.read_options import DEFAULT_OPTIONS, ReadOptions

CURRENCIES = "$€£¥₹₩₽₺₪₫₱₦₴฿"


class Kind(Enum):
    CONTINUOUS = "continuous"
    NOMINAL = "nominal"
    IGNORED = "ignore"


@dataclass(frozen=True)
class Attribute:
    """A nominal value is held as its position in `values`."""

    name: str
    kind: Kind
    values: tuple[str, ...] = ()
    collected: bool = False
    """Declared `discrete`: its values are numbered as the data first show them."""
    limit: int | None = None
    """The most values that a collected attribute may have, if it declares that."""
    extended: bool = field(default=False, compare=False)
    """Whether the data have added `N/A` to the values that the names file declares."""
    unit: str = field(default="", compare=False)
    """How a table wrote its numbers, if not plainly, with `#` for the digits: `$#`, `#%`, or `#` if only grouped."""
    mark: str = field(default=".", compare=False)
    """The decimal mark that goes with `unit`."""
    why_ignored: str = field(default="", compare=False)
    date_format: str = ""
    """How its dates or times are written, if it holds those. `core/dates.py` says what numbers they are."""
    origin: float = 0.0
    """What is subtracted from its numbers as they are read, so that float32's digits go to those that vary."""

    @property
    def has_form(self) -> bool:
        """Whether its numbers are written as amounts, dates or times."""
        return bool(self.unit or self.date_format)

    @property
    def type_name(self) -> str:
        """Its kind, or C5.0's `date`, `time` or `timestamp`."""
        return parts_of(self.date_format).kind if self.date_format and self.kind is Kind.CONTINUOUS else self.kind.value


@dataclass(frozen=True)
class Schema:
    """Two are equal if they give the same meaning to cases."""

    attributes: tuple[Attribute, ...]
    classes: tuple[str, ...]
    class_name: str = "class"
    class_column: int | None = None
    """Where the class stands in a row of the data file, if not last."""
    release8: bool = field(default=False, compare=False)
    """Whether there is a run of release 8 to match, so that its quirks are kept. `Source.keeps_quirks` decides."""
    read_options: ReadOptions = field(default=DEFAULT_OPTIONS, compare=False)
    class_values: tuple[object, ...] = field(default=(), compare=False)
    """The classes as Python was given them, if it was."""
    decimal_comma: bool = field(default=False, compare=False)
    """Whether the table was found to have decimal commas. Exported code takes them; a new file shows its own mark."""
    target: int | None = None
    """The position of the continuous attribute that is to be predicted, if the class is not."""

    @property
    def target_attribute(self) -> Attribute:
        assert self.target is not None
        return self.attributes[self.target]

    @property
    def target_is_class_column(self) -> bool:
        """Whether a file has the target where it would have the class, and so has no class."""
        return self.target is not None and self.target_attribute.name == self.class_name

    def numbers_of(self, kind: Kind) -> list[int]:
        """The positions of the attributes of one kind."""
        return [number for number, attribute in enumerate(self.attributes) if attribute.kind is kind]
