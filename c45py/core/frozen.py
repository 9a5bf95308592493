"""The base of settings and models."""

from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, fields
from typing import Any, ClassVar, NoReturn, dataclass_transform


@dataclass_transform(kw_only_default=True, frozen_default=True, eq_default=False)
class Frozen:
    """A subclass is a frozen dataclass that takes keywords. Generating each one's methods would slow every start."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would inspect it to write one
        dataclass(init=False, repr=False, eq=False, kw_only=True)(cls)

    def __init__(self, **values: Any) -> None:
        for each in fields(self):
            default = each.default if each.default_factory is MISSING else each.default_factory()
            vars(self)[each.name] = values.pop(each.name, default)
        if wrong := [*values, *(name for name, value in vars(self).items() if value is MISSING)]:
            raise TypeError(f"{type(self).__name__} lacks, or does not take, {wrong}")
        self.__post_init__()

    def __post_init__(self) -> None:
        pass

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError(name)
