"""A compact tree as a query whose heart is one CASE, with a line for each leaf."""

from collections.abc import Iterator, Sequence

from c45py.export.matching import Matcher
from c45py.export.outline import Node, outline
from c45py.export.sql import figure_columns, leaf_answers, result
from c45py.export.sql_cells import cleaned_rows
from c45py.export.sql_syntax import check, folded, identifier
from c45py.export.wording import condition_text, printable
from c45py.model.compact import CompactModel
from c45py.model.conditions import Condition, TestKind


def tree_sql(model: CompactModel, table: str = "cases", keep: Sequence[str] = ()) -> Iterator[str]:
    nodes, schema = outline(model), model.schema
    matcher = Matcher(schema, model.tested, folded)
    names = {number: identifier(attribute.name) for number, attribute in matcher.attributes.items()}

    def branches(node: Node, indent: str) -> Iterator[str]:
        """The branch that takes unknowns needs no condition, since it gets all that is left."""
        while node.test:
            last = int(model.tree.unknown_branch[node.index_in_tree]) - 1
            condition, other = Condition(node.test, 1 - last), nodes[node.children[1 - last]]
            opening = f"{indent}WHEN {check(condition, matcher, names[node.test.attribute])} THEN"
            remark = condition_text(condition, schema) if node.test.kind is TestKind.THRESHOLD else ""
            if other.test:
                yield f"{opening} CASE" + printable(f"  -- {remark}") * bool(remark) + "\n"
                yield from branches(other, indent + "  ")
            else:
                yield f"{opening} {other.number}  -- {printable(f'{remark}: ' * bool(remark) + answer(other))}\n"
            node = nodes[node.children[last]]
        yield f"{indent}ELSE {node.number} END  -- {printable(answer(node))}\n"

    def answer(leaf: Node) -> str:
        return f"{schema.classes[leaf.label]} ({leaf.confidence:.0%})"

    carried = ["id", *(f"kept{place}" for place in range(len(keep)))]
    named = [f'{each} AS "c45 {each}"' for each in carried] + [f"x{number} AS {name}" for number, name in names.items()]
    yield "-- The tree is the CASE in c45_placed. What comes before it only tidies the cells.\n"
    yield from cleaned_rows(matcher, table, keep)
    yield f",\nc45_named AS (SELECT {', '.join(named)} FROM c45_rows),\nc45_placed AS (\n"
    yield "  -- It gives each row its leaf. A bound is the greatest double whose float32 is at or below the cut.\n"
    yield "  SELECT " + "".join(f'"c45 {each}" AS {each}, ' for each in carried)
    yield from ("CASE\n", *branches(nodes[0], "    ")) if nodes[0].test else "0\n"
    yield "  AS node FROM c45_named\n)"
    yield from leaf_answers(nodes, schema)
    yield result(keep, "answer.class", {heading: f"answer.{n}" for heading, n in figure_columns(schema).items()})
