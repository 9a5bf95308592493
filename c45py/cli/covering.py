"""The options of the rule learners that need no tree. A command that does not ask for one imports none."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from c45py.cli.options import WIDEST_BEAM, NumberRange, together
from c45py.cli.release8 import Given
from c45py.core.cases import Cases
from c45py.core.events import ProgressObserver, ignore
from c45py.model.ruleset import Ruleset
from c45py.rules.events import RuleObserver, RulesetCovered

if TYPE_CHECKING:
    from c45py.concepts.covering.settings import CoveringSettings

METHODS = ("cover", "nsc", "aq11", "cn2")
METHODS_TAKING = {
    "criterion": ("cover",),
    "search": ("nsc",),
    "beam": ("nsc", "aq11", "cn2"),
    "prior_weight": ("cover", "nsc"),
    "significance": ("cn2",),
}
COVERING_ECHOES = {
    "method": "Rules learned by %s",
    "criterion": "Criterion %s",
    "search": "Search %s",
    "beam": "Beam of %d",
    "prior_weight": "Prior weight %g",
    "significance": "Significance level %g%%",
}

method_options = together(
    click.option(
        "--method",
        type=click.Choice(["tree", *METHODS]),
        default="tree",
        show_default=True,
        help="Take the rules from the tree, or learn them from the cases by covering.",
    ),
    click.option(
        "--criterion",
        type=click.Choice(["entropy", "frequency", "m-estimate"]),
        help="cover: what each condition must improve.  [default: m-estimate]",
    ),
    click.option(
        "--search",
        type=click.Choice(["hgs", "hsg"]),
        help="nsc: from general to specific, or the reverse.  [default: hgs]",
    ),
    click.option(
        "--beam",
        type=click.IntRange(1, WIDEST_BEAM),
        metavar="N",
        help="nsc, aq11, cn2: how many candidates a search keeps.  [default: 5]",
    ),
    click.option(
        "--prior-weight",
        type=NumberRange(0, 1e6),
        metavar="M",
        help="cover, nsc: the m of the m-estimate.  [default: 10]",
    ),
    click.option(
        "--significance",
        type=NumberRange(0.001, 100),
        metavar="PERCENT",
        help="cn2: pass over a rule that chance would give more often.  [default: 10]",
    ),
)


def covering_settings(given: Sequence[Given]) -> "CoveringSettings | None":
    """None if the rules are to come from a tree."""
    method = dict(given).get("method", "tree")
    chosen = {name: value for name, value in given if name in METHODS_TAKING}
    for name in chosen:
        if method not in METHODS_TAKING[name]:
            raise click.UsageError(f"--{name.replace('_', '-')} needs --method {' or '.join(METHODS_TAKING[name])}.")
    if method == "tree":
        return None
    from c45py.concepts.covering.settings import CoveringSettings

    return CoveringSettings(method, **chosen)


def rules_by_covering(
    cases: Cases, settings: "CoveringSettings", observer: RuleObserver, progress: ProgressObserver = ignore
) -> list[Ruleset]:
    """Stands in for `learn_rules`."""
    from c45py.concepts.covering.learn import learn_by_covering

    ruleset = learn_by_covering(cases, settings, progress)
    observer(RulesetCovered(settings.method, ruleset))
    return [ruleset]
