"""The learners that a tree is compared with."""

from importlib.util import find_spec

from c45py.baselines.bayes import fit_bayes
from c45py.baselines.majority import fit_majority
from c45py.baselines.neighbours import NeighboursModel
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.options import option, seed_option
from c45py.core.run import QUIET, Run
from c45py.learners.base import Learner
from c45py.model.base import Model

CASES_FOR_ESTIMATE = 200


class Majority(Learner[Model]):
    """The commonest class, whatever the case."""

    takes_weights = True

    def fit(self, cases: Cases, run: Run) -> Model:
        return fit_majority(cases)


class NearestNeighbours(Learner[Model]):
    """The commonest class of the k nearest training cases."""

    neighbours: int = option(5, "-k", range=(1, 1000), help="How many cases vote.")
    distance: str = option("euclidean", choices=("euclidean", "manhattan"), help="How differences add up.")
    scale: str = option("range", choices=("range", "none"), help="Whether continuous attributes run from 0 to 1.")

    def quadratic_seconds(self, training: Cases, test: Cases) -> float:
        sample = test.values[:: len(test) // CASES_FOR_ESTIMATE + 1].copy()
        return self.fit(training, QUIET).seconds_per_case(sample) * len(test)

    def fit(self, cases: Cases, run: Run) -> NeighboursModel:
        return NeighboursModel(
            schema=cases.schema,
            values=cases.values,
            labels=cases.labels,
            neighbours=self.neighbours,
            manhattan=self.distance == "manhattan",
            scale=self.scale == "range",
        )


class NaiveBayes(Learner[Model]):
    """Naive Bayes, with a normal for each continuous attribute."""

    takes_weights = True
    smoothing: float = option(1.0, range=(1e-9, 1e9), metavar="COUNT", help="Added to each count of a nominal value.")
    variance_smoothing: float = option(
        1e-9, range=(1e-30, 1.0), metavar="SHARE", help="Of an attribute's variance, added to each class's."
    )

    def fit(self, cases: Cases, run: Run) -> Model:
        return fit_bayes(cases, self.smoothing, self.variance_smoothing)


class _ScikitLearner(Learner[Model]):
    def __post_init__(self) -> None:
        super().__post_init__()
        if not find_spec("sklearn"):
            raise InputError("this learner needs scikit-learn; install it with: pip install 'c45py[sklearn]'")


class SupportVectorMachine(_ScikitLearner):
    """scikit-learn's support vector machine."""

    cost: float = option(1.0, range=(1e-6, 1e6), metavar="C", help="Of a case within the margin.")
    kernel: str = option("rbf", choices=("rbf", "linear", "poly"), help="How two cases' likeness is measured.")

    def fit(self, cases: Cases, run: Run) -> Model:
        from c45py.baselines.support_vectors import fit_support_vectors

        return fit_support_vectors(cases, self.cost, self.kernel)


class NeuralNetwork(_ScikitLearner):
    """scikit-learn's neural network, with one hidden layer."""

    hidden: int = option(100, range=(1, 10_000), help="Units in the hidden layer.")
    epochs: int = option(200, range=(1, 100_000), help="The most passes over the cases.")
    seed: int = seed_option()

    def fit(self, cases: Cases, run: Run) -> Model:
        from c45py.baselines.network import fit_network

        return fit_network(cases, self.hidden, self.epochs, self.seed)
