"""The options of the rule learners that need no tree. A command that does not ask for one imports none."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from c45py.cli.options import NumberRange

if TYPE_CHECKING:
    from c45py.concepts.covering.settings import CoveringSettings

WIDEST_BEAM = 1000
METHODS = ("cover", "nsc", "aq11", "cn2")
METHODS_TAKING = {
    "criterion": ("cover",),
    "search": ("nsc",),
    "beam": ("nsc", "aq11", "cn2"),
    "prior_weight": ("cover", "nsc"),
    "significance": ("cn2",),
}
OPTIONS = (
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


def covering_options(callback: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--method` and its options. The command gets one `covering`, which is None for C4.5's rules."""

    @wraps(callback)
    def with_covering(*arguments: Any, method: str, **values: Any) -> Any:
        chosen = {name: value for name in METHODS_TAKING if (value := values.pop(name)) is not None}
        return callback(*arguments, covering=_settings(method, chosen), **values)

    decorated: Callable[..., Any] = with_covering
    for option in reversed(OPTIONS):
        decorated = option(decorated)
    return decorated


def _settings(method: str, chosen: dict[str, Any]) -> "CoveringSettings | None":
    for name in chosen:
        if method not in METHODS_TAKING[name]:
            raise click.UsageError(f"--{name.replace('_', '-')} needs --method {' or '.join(METHODS_TAKING[name])}.")
    if method == "tree":
        return None
    from c45py.concepts.covering.settings import CoveringSettings

    return CoveringSettings(method, **chosen)
