"""What every learner offers."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from c45py.core.cases import Cases
from c45py.core.options import Settings
from c45py.core.run import Run
from c45py.model.base import Model
from c45py.model.predictions import Predictions

Fitted_co = TypeVar("Fitted_co", bound=Model, covariant=True)


class Learner(Settings, ABC, Generic[Fitted_co]):
    """Its fields are its options, and its docstring is its help."""

    takes_weights: ClassVar[bool] = False
    predicts_numbers: ClassVar[bool] = False
    is_sequential: ClassVar[bool] = False
    """Whether its steps are so short, and so depend on each other, that threads are better spent on another fit."""

    @abstractmethod
    def fit(self, cases: Cases, run: Run) -> Fitted_co: ...

    def left_out(self, model: Model, training: Cases, run: Run) -> tuple[Cases, Predictions] | None:
        """Training cases, and the answers of the parts of its model that never saw them, if it has such parts."""
        return None

    def builds_on(self, other: "Learner[Model]", cases: Cases) -> bool:
        """Whether it starts by learning the other's model, which `fit` can then be given as `grown`."""
        return False

    def quadratic_seconds(self, training: Cases, test: Cases) -> float:
        """Roughly the processor time of any work that grows with the square of the cases. No clock is read for it."""
        return 0
