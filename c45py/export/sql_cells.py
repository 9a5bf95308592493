"""The opening of every exported query, which reads a table's cells as `predict` would."""

from collections.abc import Iterator, Sequence

from c45py.core.schema import Kind
from c45py.export.date_code import sql_steps
from c45py.export.matching import Matcher
from c45py.export.sql_syntax import as_double, double, folded, identifier, literal
from c45py.files.tables.spellings import NUMBER_SIGNS, TRUTH_NUMBERS, match_key

VALUES_PER_LINE = 4
PADDING = " \t\N{NO-BREAK SPACE}"


def cleaned_rows(matcher: Matcher, table: str, keep: Sequence[str]) -> Iterator[str]:
    """A query's opening, up to `c45_rows`: each row's `id`, its `kept0`, `kept1`, ... and attribute n as `xn`."""
    columns = ["row_number() OVER () AS id"]
    columns += [f"source.{identifier(column)} AS kept{place}" for place, column in enumerate(keep)]
    for number, attribute in matcher.attributes.items():
        # The table's name keeps SQLite from taking a missing column for a string.
        column = f"source.{identifier(attribute.name)}"
        text = f"TRIM(CAST({column} AS TEXT), '{PADDING}')"
        if number in matcher.amounts:
            plain = text
            for old, new in matcher.amounts[number][0].items():
                plain = f"REPLACE({plain}, {literal(old)}, {literal(new)})"
            plain = f"WHEN {plain} = '-' AND LENGTH({text}) > 1 THEN '0'\n      ELSE {plain}"  # `$ -`, not `-`
            text = f"CASE WHEN {_is_unknown(f'LOWER({text})', matcher)} THEN NULL\n      {plain} END"
        elif number in matcher.dates:
            text = f"CASE WHEN {_is_unknown(f'LOWER({text})', matcher)} THEN NULL\n      ELSE LOWER({text}) END"
        columns.append(f"{text} AS text{number}")
        columns += [f"{column} AS cell{number}"] * (attribute.kind is Kind.CONTINUOUS)
    yield (
        f"WITH RECURSIVE\nc45_cells AS {'MATERIALIZED ' * bool(matcher.dates)}(\n  SELECT\n    "
        + ",\n    ".join(columns)
        + "\n"
    )
    yield f"  FROM {'.'.join(map(identifier, table.split('.')))} AS source\n),\n"
    source = "c45_cells"
    steps = zip(*(sql_steps(f"text{n}", date_format, n) for n, date_format in matcher.dates.items()), strict=True)
    for name, step in zip(("c45_fields", "c45_clocks", "c45_moments"), steps, strict=False):
        listed = ",\n    ".join(column for date in step for column in date)
        yield f"{name} AS MATERIALIZED (\n  SELECT *,\n    {listed}\n  FROM {source}\n),\n"
        source = name
    columns = ["id", *(f"kept{place}" for place in range(len(keep)))]
    columns += [
        _value(n, matcher.aliases[n]) if n in matcher.aliases else _held(n, matcher) for n in matcher.attributes
    ]
    # Unless it is materialized, an engine may clean a cell again at each test.
    yield "c45_rows AS MATERIALIZED (\n  SELECT\n    " + ",\n    ".join(columns) + f"\n  FROM {source}\n)"


def _value(number: int, aliases: dict[str, str]) -> str:
    """A nominal cell as the model spells it. The key is `match_key`, but SQLite lowers only ASCII letters."""
    text = f"text{number}"
    key = f"CASE WHEN LENGTH({text}) > 1 THEN LOWER({text}) ELSE NULLIF({text}, '') END"
    if any(not alias.strip("0123456789" + NUMBER_SIGNS) for alias in aliases):
        digits = f"CASE WHEN {text} LIKE '%.%' THEN RTRIM(RTRIM({text}, '0'), '.') ELSE {text} END"
        key = f"CASE WHEN {_is_made_of(text, NUMBER_SIGNS)}\n        THEN LTRIM({digits}, '+0')\n        ELSE {key} END"
    capitals = {
        folded(form): value
        for alias, value in aliases.items()
        for form in (value, alias.upper(), alias.title(), alias.capitalize())
        if not alias.isascii() and len(form) > 1 and match_key(form) == alias
    }
    pairs = (f"WHEN {literal(alias)} THEN {literal(value)}" for alias, value in (aliases | capitals).items())
    choices = "".join((" " if place % VALUES_PER_LINE else "\n      ") + pair for place, pair in enumerate(pairs))
    return f"CASE {key}{choices}\n      ELSE {text} END AS x{number}" if choices else f"{text} AS x{number}"


def _held(number: int, matcher: Matcher) -> str:
    """A continuous cell as the model holds it, but for rounding."""
    value = as_double(f"moment{number}") if number in matcher.dates else _number(number, matcher)
    for sentinel in matcher.sentinels.get(number, ()):
        value = f"NULLIF({value}, {double(sentinel)})"
    origin = matcher.attributes[number].origin
    return f"{value}{f' - ({double(origin)})' if origin else ''} AS x{number}"


def _number(number: int, matcher: Matcher) -> str:
    """Any other word is an error where casting it is. SQLite would make it 0, so there it is unknown."""
    word, cast = f"LOWER(text{number})", as_double(f"cell{number}")
    truths = " ".join(f"WHEN {word} = '{truth}' THEN {value}" for truth, value in TRUTH_NUMBERS.items())
    opening = f"CASE WHEN {_is_unknown(word, matcher)}\n        OR LTRIM({word}, '0123456789') = '+' THEN NULL\n     "
    has_comma, points_group = matcher.decimal_comma, matcher.points_group
    if number in matcher.amounts:
        has_comma = points_group = matcher.amounts[number][1]
        cast = as_double(f"text{number}")
    if has_comma:
        grouped = f"{word} LIKE '%.___' AND {_is_text(f'cell{number}')}"
        marked = f"{word} LIKE '%,%'" + f" OR {grouped}" * points_group
        opening += (
            f" WHEN {_is_made_of(word, NUMBER_SIGNS + 'e,')} AND ({marked})\n"
            f"      THEN CAST(REPLACE(REPLACE({word}, '.', ''), ',', '.') AS DOUBLE PRECISION)\n     "
        )
    return (
        f"{opening} WHEN {_is_made_of(word, NUMBER_SIGNS + 'e')} THEN {cast}\n      {truths}\n"
        f"      ELSE NULLIF({cast}, {cast}) END"
    )


def _is_text(cell: str) -> str:
    """No function that names a type is in every engine.

    In DuckDB and PostgreSQL a literal takes the column's type, so only text keeps both zeros. In SQLite every number
    sorts before any text, once COALESCE has hidden the column's type.
    """
    return f"CAST(COALESCE(NULLIF({cell}, {cell}), '00') AS TEXT) = '00' AND COALESCE({cell}, {cell}) > '\t0'"


def _is_unknown(word: str, matcher: Matcher) -> str:
    return f"{word} IN ({', '.join(map(literal, matcher.unknown_numbers))})"


def _is_made_of(text: str, signs: str) -> str:
    """Whether it has digits, and nothing else but these signs."""
    return f"TRIM({text}, '0123456789{signs}') = '' AND TRIM({text}, '{signs}') <> ''"
