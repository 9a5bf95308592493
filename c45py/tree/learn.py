"""A whole run of C4.5: grow, prune, choose the best trial, and soften."""

from typing import NamedTuple

from c45py.core.cases import Cases
from c45py.core.events import ProgressObserver, ignore
from c45py.model.tree import Tree
from c45py.tree.events import SofteningStarted, TreeGrown, TreeObserver, TreeSoftened, TrialsEnded, TrialStarted
from c45py.tree.grow import Nursery
from c45py.tree.prune import prune
from c45py.tree.settings import TreeSettings
from c45py.tree.training.prepared import Training


class LearnedTrees(NamedTuple):
    """A tree of each kind for each trial. Without windowing there is one trial."""

    unpruned: list[Tree]
    pruned: list[Tree]
    best: int

    @property
    def tree(self) -> Tree:
        """The one to keep."""
        return self.pruned[self.best]


def learn_trees(
    cases: Cases,
    settings: TreeSettings,
    jobs: int = 1,
    observer: TreeObserver = ignore,
    progress: ProgressObserver = ignore,
) -> LearnedTrees:
    training = Training(cases, settings, jobs)
    jobs = 1 if settings.verbosity else jobs  # a trace follows one line of work
    nursery = Nursery(training, jobs, observer, progress)
    order = training.first_order()
    unpruned, pruned = [], []
    if settings.windowing:
        from c45py.tree.windows import Windows

        windows = Windows(nursery)
    for trial in range(settings.trials if settings.windowing else 1):
        if settings.windowing:
            observer(TrialStarted(trial))
            grown = windows.trial(order, f"Trial {trial}")
        else:
            grown, order = nursery.grow(order)
        observer(TreeGrown(grown))
        tree, order = prune(training, grown, order, jobs, observer, progress)
        unpruned.append(grown)
        pruned.append(tree)
    if settings.windowing:
        observer(TrialsEnded())

    best = min(range(len(pruned)), key=lambda trial: pruned[trial].errors[0])
    if settings.soft:
        from c45py.tree.soft import soften

        observer(SofteningStarted(best if settings.windowing else None))
        pruned[best] = soften(pruned[best], cases, settings.verbosity > 0, observer, progress)
        observer(TreeSoftened(pruned[best]))
    return LearnedTrees(unpruned, pruned, best)
