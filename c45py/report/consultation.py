"""The questions, traces and decisions of a consultation, in release 8's words."""

from c45py.core.machine import f32
from c45py.core.schema import Attribute, Schema
from c45py.core.spelling import number_text
from c45py.model.answers import NEGLIGIBLE, Answer, Chances, Span
from c45py.model.ruleset import Rule
from c45py.model.weighing import AreaMeasured, BranchTaken, ClassWeights, LeafReached, ThresholdWeighed, WeighingStep

CERTAIN = 1 - NEGLIGIBLE


def question(attribute: Attribute, earlier: Answer) -> str:
    return f"{attribute.name}: " if earlier is None else f"{attribute.name} [ {_answer_text(attribute, earlier)} ]: "


def _answer_text(attribute: Attribute, answer: Span | Chances) -> str:
    if isinstance(answer, Span) and (attribute.has_form or attribute.origin):
        return " - ".join(dict.fromkeys(number_text(end, attribute) for end in answer))
    if isinstance(answer, Span):
        return "%g - %g" % answer if answer.high > answer.low + NEGLIGIBLE else "%g" % answer.low
    return ", ".join(
        f"{value}: {probability:.2f}" if probability < CERTAIN else value
        for value, probability in zip(attribute.values, answer.probabilities, strict=True)
        if probability > NEGLIGIBLE
    )


def step_text(step: WeighingStep, schema: Schema) -> str:
    match step:
        case LeafReached(label, weight, cases):
            return "\tClass %s weight %g cases %g\n" % (schema.classes[label], weight, cases)
        case BranchTaken(condition, weight, probability):
            attribute = schema.attributes[condition.test.attribute]
            names = condition.value_names(attribute)
            values = names[0] if len(names) == 1 else "{%s}" % ",".join(names)
            return "\tWeight %g: test att %s (val %s = %g)\n" % (weight, attribute.name, values, probability)
        case AreaMeasured():
            return "lower=%g  cut=%g  upper=%g  area=%g\n" % step
        case ThresholdWeighed(number, weight, left_share):
            return "\tWeight %g: test att %s (branch weight=%g)\n" % (
                weight,
                schema.attributes[number].name,
                left_share,
            )


def class_weights(weights: ClassWeights) -> str:
    return "".join("class %d weight %.2f\n" % pair for pair in enumerate(weights.sums))


def tree_decision(weights: ClassWeights, schema: Schema) -> str:
    """The heaviest class; with more than two, every class that has any weight to speak of."""
    slack = 1.0
    for low in weights.low_sums:
        slack = f32(slack - low)
    best, *others = sorted(range(len(weights.sums)), key=lambda label: -weights.sums[label])
    text = "\nDecision:\n"
    for label in [best, *(label for label in others if len(others) > 1 and weights.sums[label] >= NEGLIGIBLE)]:
        certainty, low = weights.sums[label], weights.low_sums[label]
        high = f32(slack + low)
        text += f"\t{schema.classes[label]}"
        if low < high - NEGLIGIBLE:
            text += f"  CF = {certainty:.2f}  [ {low:.2f} - {high:.2f} ]"
        elif certainty < CERTAIN:
            text += f"  CF = {certainty:.2f}"
        text += "\n"
    return text


def rule_decision(decided: tuple[Rule, float] | None, default: int, schema: Schema) -> str:
    if decided is None:
        return f"\nDecision:\n\t{schema.classes[default]} (default class)\n"
    rule, certainty = decided
    return f"\nDecision:\n\t{schema.classes[rule.label]}" + (f"  CF = {certainty:.2f}\n" if certainty < 1 else "\n")
