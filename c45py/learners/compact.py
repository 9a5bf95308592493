"""The best tree that fits on a page."""

from c45py.core.cases import Cases
from c45py.core.options import option, seed_option
from c45py.core.run import Run
from c45py.learners.base import Learner
from c45py.model.compact import CompactModel
from c45py.tree.compact.learn import compact_tree


class CompactTree(Learner[CompactModel]):
    """The smallest tree that predicts about as well as any."""

    takes_weights = True
    max_leaves: int | None = option(None, range=(1, 1000), help="Find the best tree with at most so many leaves.")
    max_depth: int | None = option(
        None, range=(1, 100), help="Find the best tree with at most so many tests on a path."
    )
    seed: int = seed_option()

    def fit(self, cases: Cases, run: Run) -> CompactModel:
        return compact_tree(cases, self.max_leaves, self.max_depth, self.seed, run)
