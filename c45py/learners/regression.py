"""The learners that predict a number."""

from c45py.core.cases import Cases
from c45py.core.options import option
from c45py.core.run import Run
from c45py.learners.base import Learner
from c45py.model.regression import RegressionModel


class _NumberLearner(Learner[RegressionModel]):
    takes_weights = predicts_numbers = True


class ModelTree(_NumberLearner):
    """Predicts a number, by a short linear equation at each leaf."""

    max_leaves: int | None = option(None, range=(1, 10_000), help="Stop at so many leaves.  [default: 200]")
    max_depth: int | None = option(None, range=(1, 100), help="Stop at so many tests on a path.")
    min_cases: int = option(10, "-m", range=(1, 1_000_000), help="Each leaf needs so many cases.")
    constant: bool = option(False, help="Give each leaf one number, which makes a plain regression tree.")

    def fit(self, cases: Cases, run: Run) -> RegressionModel:
        from c45py.tree.regression.learn import Limits, model_tree

        return model_tree(cases, Limits(self.max_leaves, self.max_depth, self.min_cases, self.constant), run)


class Linear(_NumberLearner):
    """Predicts a number, by least squares."""

    def fit(self, cases: Cases, run: Run) -> RegressionModel:
        from c45py.baselines.regression import LeastSquares

        return LeastSquares(cases, run).model()


class Mean(_NumberLearner):
    """Predicts a number: the mean, whatever the case."""

    def fit(self, cases: Cases, run: Run) -> RegressionModel:
        from c45py.baselines.regression import mean_model

        return mean_model(cases)
