"""Many trees that vote."""

from typing import Any

from c45py.core.cases import Cases
from c45py.core.options import option, seed_option
from c45py.core.run import Run
from c45py.learners.base import Learner
from c45py.model.base import Model
from c45py.model.ensemble import EnsembleModel
from c45py.model.predictions import Predictions
from c45py.tree.ensembles.boosting import boost
from c45py.tree.ensembles.forest import grow_forest, out_of_bag

# With fewer, many cases would be judged by a tree or two, or by none.
FEWEST_TREES_OUT_OF_BAG = 30
# Rare values are merged by the classes of all the cases, which with more values would flatter the estimate.
MOST_VALUES_OUT_OF_BAG = 100


def _trees() -> Any:
    return option(100, range=(1, 10_000), help="How many trees to grow.")


class RandomForest(Learner[EnsembleModel]):
    """A random forest, whose trees also test weighted sums. It is the most accurate."""

    takes_weights = True
    trees: int = _trees()
    seed: int = seed_option()

    def fit(self, cases: Cases, run: Run) -> EnsembleModel:
        return grow_forest(cases, self.trees, self.seed, run)

    def left_out(self, model: Model, training: Cases, run: Run) -> tuple[Cases, Predictions] | None:
        """A heavy case is hardly ever left out, so weights would bias the estimate."""
        if training.weights is not None or self.trees < FEWEST_TREES_OUT_OF_BAG or not isinstance(model, EnsembleModel):
            return None
        if any(len(each.values) > MOST_VALUES_OUT_OF_BAG for each in training.schema.attributes):
            return None
        return out_of_bag(model, training, self.seed, run)


class Boost(Learner[EnsembleModel]):
    """Boosted trees, each of which attends to the cases that those before it are unsure of."""

    takes_weights = is_sequential = True
    trees: int = _trees()
    seed: int = seed_option()

    def fit(self, cases: Cases, run: Run) -> EnsembleModel:
        return boost(cases, self.trees, self.seed, run)
