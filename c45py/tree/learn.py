"""A whole run of C4.5: grow, prune, choose the best trial, and soften."""

from c45py.core.cases import Cases
from c45py.core.run import QUIET, Run
from c45py.model.tree_model import TreeModel, Trial
from c45py.tree.builder import TreeBuilder
from c45py.tree.events import SofteningStarted, TreeGrown, TreeSoftened, TrialsEnded, TrialStarted
from c45py.tree.prune import prune
from c45py.tree.settings import DEFAULT_TRIALS, TreeSettings
from c45py.tree.training.prepared import Training


def learn_trees(cases: Cases, settings: TreeSettings, run: Run = QUIET) -> TreeModel:
    training = Training(cases, settings, run)
    builder = TreeBuilder(training, run)
    order = training.first_order()
    trials = []
    if settings.windowing:
        from c45py.tree.windows import Windows

        windows = Windows(builder)
    for trial in range(settings.trials or DEFAULT_TRIALS if settings.windowing else 1):
        if settings.windowing:
            run.trace(TrialStarted(trial))
            grown = windows.trial(order, f"Trial {trial}")
        else:
            grown, order = builder.grow(order)
        run.trace(TreeGrown(grown))
        pruned, order = prune(training, grown, order, run)
        trials.append(Trial(grown, pruned))
    if settings.windowing:
        run.trace(TrialsEnded())

    best = min(range(len(trials)), key=lambda trial: trials[trial].pruned.errors[0])
    if settings.soft:
        from c45py.tree.soft import soften

        run.trace(SofteningStarted(best if settings.windowing else None))
        trials[best] = trials[best]._replace(pruned=soften(trials[best].pruned, cases, run))
        run.trace(TreeSoftened(trials[best].pruned))
    return TreeModel(schema=cases.schema, tree=trials[best].pruned, trials=tuple(trials))
