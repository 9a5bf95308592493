"""Learners as a user names them, such as `tree -c 10`."""

import click

from c45py.cli.options import parameters
from c45py.cli.release8.options import Release8Command, configured
from c45py.learners.base import Learner
from c45py.learners.registry import LEARNERS, learner_named
from c45py.model.base import Model

RULE_LEARNERS = ("c45py.learners.rules:", "c45py.learners.covering:")


def named_learner(text: str, option: str) -> Learner[Model]:
    """The learner that `text` names, with the options that follow the name. `option` is where the user gave it."""
    name, *words = text.replace("--method=", "--method ").split() or [""]
    if name == "rules" and "--method" in words[:-1]:  # as `c45py rules` names a learner
        _, method = words.pop(place := words.index("--method")), words.pop(place)
        name = name if method == "tree" else method
        if name in LEARNERS and not LEARNERS[name].startswith(RULE_LEARNERS):
            raise click.BadParameter(f"{method!r} is no --method of `rules`; name it alone.", param_hint=[option])
    if name not in LEARNERS:
        raise click.BadParameter(f"{name!r} is not one of {', '.join(LEARNERS)}.", param_hint=[option])
    learner = learner_named(name)
    command = Release8Command(name, params=parameters(learner.options()), add_help_option=False)
    try:
        context = command.make_context(name, words, allow_extra_args=True)
        if context.args:
            raise click.UsageError(f"{context.args[0]!r} is not an option; put commas between learners.")
    except click.UsageError as error:
        raise click.BadParameter(f"in {text!r}: {error.format_message()}", param_hint=[option]) from None
    return configured(learner, context.params["given"])
