"""A picture of how a model of a number does on unseen cases: predicted against actual."""

from matplotlib.axis import Axis
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, DateFormatter
from matplotlib.figure import Figure

from c45py.core.dates import DAY, parts_of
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
    target = model.schema.target_attribute
    axes, name = figure.add_subplot(), legible(target.name)
    opacity = min(0.7, max(0.15, 12 / len(scores.points) ** 0.5))
    # Matplotlib counts days from 1970.
    points = scores.points * parts_of(target.date_format).seconds / DAY if target.date_format else scores.points
    axes.scatter(points[:, 0], points[:, 1], s=14, alpha=opacity, linewidths=0)
    limits = *axes.get_xlim(), *axes.get_ylim()
    ends = min(limits), max(limits)
    axes.plot(ends, ends, color=GREY, linestyle=":", linewidth=1)
    axes.set(xlabel=f"actual {name}", ylabel=f"predicted {name}", xlim=ends, ylim=ends, aspect=1, axisbelow=True)
    axes.set_title(f"{model.learner}, on unseen cases\n{errors_text(scores, target)}", fontsize=11)
    axes.grid(color="0.92")
    for axis in (axes.xaxis, axes.yaxis) if target.date_format else ():
        _mark_dates(axis, target.type_name == "time")


def _mark_dates(axis: Axis, is_time: bool) -> None:
    axis.set_major_locator(ticks := AutoDateLocator(maxticks=8))  # type: ignore[no-untyped-call]
    axis.set_major_formatter(DateFormatter("%H:%M") if is_time else ConciseDateFormatter(ticks))  # type: ignore[no-untyped-call]
