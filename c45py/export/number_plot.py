"""A picture of how a model of a number does on unseen cases: predicted against actual."""

from matplotlib.figure import Figure

from c45py.export.canvas import GREY, legible, picture
from c45py.model.base import Model
from c45py.report.scores import errors_text
from c45py.validation.estimate import Estimate
from c45py.validation.number_scores import NumberScores
from c45py.validation.scores import of_numbers


def plot(model: Model, estimate: Estimate, picture_format: str) -> bytes:
    return picture(lambda figure: _draw(figure, model, of_numbers(estimate.scores)), picture_format)


def _draw(figure: Figure, model: Model, scores: NumberScores) -> None:
    figure.set_size_inches(6.4, 6.6)
    axes, name = figure.add_subplot(), legible(model.schema.target_attribute.name)
    opacity = min(0.7, max(0.15, 12 / len(scores.points) ** 0.5))
    axes.scatter(scores.points[:, 0], scores.points[:, 1], s=14, alpha=opacity, linewidths=0)
    limits = *axes.get_xlim(), *axes.get_ylim()
    ends = min(limits), max(limits)
    axes.plot(ends, ends, color=GREY, linestyle=":", linewidth=1)
    axes.set(xlabel=f"actual {name}", ylabel=f"predicted {name}", xlim=ends, ylim=ends, aspect=1, axisbelow=True)
    axes.set_title(f"{model.learner}, on unseen cases\n{errors_text(scores)}", fontsize=11)
    axes.grid(color="0.92")
