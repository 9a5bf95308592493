"""Tables with a column `x`, and what the model `m` makes of them."""

import sqlite3
from contextlib import closing
from datetime import datetime

import pandas as pd

from c45py import api
from tests.export.engines import DUCKDB, in_postgresql
from tests.export.postgresql import PROGRAMS


def exported_classes(cells):
    """What the model `m` says of a column `x`, in exported Python, in SQLite and in DuckDB. PostgreSQL must agree."""
    model, namespace = api.load_model("m"), {}
    exec(model.export("python"), namespace)
    query, frame = model.export("sql"), pd.DataFrame({"x": cells}, dtype=object)
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("cases", database)
        answers = [
            [namespace["predict"]({"x": cell})[0] for cell in cells],
            [name for name, *_ in database.execute(query)],
            [name for name, *_ in DUCKDB.cursor().register("cases", frame).execute(query).fetchall()],
        ]
    if PROGRAMS:
        kind = {str: "TEXT", datetime: "TIMESTAMPTZ"}.get(type(cells[0]), "DOUBLE")
        assert [name for name, *_ in in_postgresql(query, {"x": kind}, zip(cells))] == answers[0]
    return answers


def attribute(name="x"):
    return next(each for each in api.load_model("m").model.schema.attributes if each.name == name)


def labelled(cells):
    """The first half are `a`, and the others `b`."""
    return "x,c\n" + "".join(f'"{cell}",{"ab"[2 * i // len(cells)]}\n' for i, cell in enumerate(cells)) * 3
