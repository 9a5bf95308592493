"""Learners as a user names them, such as `tree -c 10`. Each is a small command that returns a `Learner`."""

from collections.abc import Collection
from functools import partial
from importlib.util import find_spec
from typing import Any

import click

from c45py.baselines.bayes import NaiveBayes
from c45py.baselines.majority import Majority
from c45py.baselines.neighbours import Neighbours
from c45py.cli import covering
from c45py.cli.options import NumberRange
from c45py.cli.release8 import Given, Release8Command, confidence_option
from c45py.cli.rules import rule_options, rule_settings
from c45py.cli.tree import tree_options, tree_settings
from c45py.core.errors import InputError
from c45py.validation import learners
from c45py.validation.learners import Learner

MOST_NEIGHBOURS = 1000
BASELINES = ("knn", "bayes", "svm", "network")

catalogue = click.Group()


def named_learner(text: str, option: str = "--learners", names: Collection[str] = catalogue.commands) -> Learner:
    """The learner that `text` names, with the options that follow the name. `option` is where the user gave it."""
    name, *options = text.split() or [""]
    if name not in names:
        raise click.BadParameter(f"{name!r} is not one of {', '.join(names)}.", param_hint=[option])
    command = catalogue.commands[name]
    implied = ["--method", name] if name in covering.METHODS else []
    try:
        with command.make_context(name, options + implied, help_option_names=[], allow_extra_args=True) as context:
            if context.args:
                raise click.UsageError(f"{context.args[0]!r} is not an option; put commas between learners.")
            learner: Learner = command.invoke(context)
    except click.UsageError as error:
        raise click.BadParameter(f"in {text!r}: {error.format_message()}", param_hint=[option]) from None
    return learner


@catalogue.command("majority")
def _majority() -> Learner:
    return Majority


@catalogue.command("tree", cls=Release8Command)
@tree_options
@confidence_option
def _tree(given: list[Given], **_: Any) -> Learner:
    return partial(learners.pruned_tree, tree_settings(given))


@catalogue.command("rules", cls=Release8Command)
@tree_options
@confidence_option
@rule_options
def _rules(given: list[Given], **_: Any) -> Learner:
    if settings := covering.covering_settings(given):
        return partial(learners.covering_rules, settings)
    return partial(learners.tree_rules, tree_settings(given), rule_settings(given))


@catalogue.command("id3")
def _id3() -> Learner:
    return learners.id3


@click.command(cls=Release8Command)
@covering.method_options
def _covering(given: list[Given], **_: Any) -> Learner:
    settings = covering.covering_settings(given)
    assert settings  # the learner's name is the last --method
    return partial(learners.covering_rules, settings)


for method in covering.METHODS:
    catalogue.add_command(_covering, method)


@catalogue.command("knn")
@click.option("-k", "--neighbours", type=click.IntRange(1, MOST_NEIGHBOURS), default=5)
@click.option("--distance", type=click.Choice(["euclidean", "manhattan"]), default="euclidean")
@click.option("--scale", type=click.Choice(["range", "none"]), default="range")
def _knn(neighbours: int, distance: str, scale: str) -> Learner:
    return partial(Neighbours, neighbours=neighbours, manhattan=distance == "manhattan", scale=scale == "range")


@catalogue.command("bayes")
@click.option("--smoothing", type=NumberRange(1e-9, 1e9), default=1.0)
@click.option("--variance-smoothing", type=NumberRange(1e-30, 1), default=1e-9)
def _bayes(smoothing: float, variance_smoothing: float) -> Learner:
    return partial(NaiveBayes, smoothing=smoothing, variance_smoothing=variance_smoothing)


@catalogue.command("svm")
@click.option("--cost", type=NumberRange(1e-6, 1e6), default=1.0)
@click.option("--kernel", type=click.Choice(["rbf", "linear", "poly"]), default="rbf")
def _svm(cost: float, kernel: str) -> Learner:
    _need_scikit("svm")
    from c45py.baselines.scikit import SupportVectors

    return partial(SupportVectors, cost=cost, kernel=kernel)


@catalogue.command("network")
@click.option("--hidden", type=click.IntRange(1, 10_000), default=100)
@click.option("--epochs", type=click.IntRange(1, 100_000), default=200)
def _network(hidden: int, epochs: int) -> Learner:
    _need_scikit("network")
    from c45py.baselines.scikit import Network

    return partial(Network, hidden=hidden, epochs=epochs)


def _need_scikit(name: str) -> None:
    if not find_spec("sklearn"):
        raise InputError(f"{name} needs scikit-learn; install it with: pip install 'c45py[sklearn]'")
