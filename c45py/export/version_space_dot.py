"""A version space as a graph in Graphviz's DOT language."""

from collections.abc import Iterator

from c45py.concepts.findings import Findings
from c45py.concepts.lattice import lattice
from c45py.core.run import NoteObserver
from c45py.export.dot import label_text
from c45py.report.hypotheses import Notation, line_of

LINE_CHARACTERS = 70
MOST_DRAWN = 300
DOT_OPENING = """\
digraph version_space {
  graph [fontname="Helvetica", nodesep=0.25, ranksep=0.5, pad=0.15]
  node [fontname="Helvetica", fontsize=12, shape=box, style="rounded,filled", fillcolor=white, color="#9aa0a6"]
  edge [color="#9aa0a6"]
"""
FILLS = {"S": "#cfe6f5", "G": "#fbe6b8", "S = G": "#c9eddf"}


def dot_lines(found: Findings, note: NoteObserver) -> Iterator[str]:
    """S is at the top, and each arrow is one step of generalisation."""
    notation, size = Notation(found.cases.schema), found.space.size
    yield DOT_OPENING
    if collapse := found.space.collapse:
        yield f'  n0 [label="collapsed at case {collapse.case + 1}, line {line_of(collapse.case, found.cases)}"]\n'
    elif size and size <= MOST_DRAWN:
        hypotheses, steps = lattice(found.space)
        inner = {lower for lower, _ in steps}
        for number, hypothesis in enumerate(hypotheses):
            role = " = ".join(["S"] * (number == 0) + ["G"] * (number not in inner))
            yield _node(number, notation.hypothesis(hypothesis), role)
        yield from (f"  n{lower} -> n{upper}\n" for lower, upper in steps)
    else:
        yield from _boundaries_alone(found, notation, note)
    yield "}\n"


def _boundaries_alone(found: Findings, notation: Notation, note: NoteObserver) -> Iterator[str]:
    members = [("S", member) for member in found.specific] + [("G", member) for member in found.general]
    for number, (role, member) in enumerate(members):
        yield _node(number, notation.hypothesis(member), role)
    if found.specific and found.general:
        note(f"only S and G are drawn, since there are more than {MOST_DRAWN} hypotheses")
        others = "many" if found.space.size is None else found.space.size - len(members)
        yield f'  between [label="{others} others", style="rounded,dashed"]\n  n0 -> between [style=dashed]\n'
        yield from (f"  between -> n{number} [style=dashed]\n" for number in range(1, len(members)))


def _node(number: int, text: str, role: str) -> str:
    label = label_text(text, LINE_CHARACTERS)
    if not role:
        return f"  n{number} [label=<{label}>]\n"
    return f'  n{number} [label=<<b>{role}</b><br/>{label}>, fillcolor="{FILLS[role]}"]\n'
