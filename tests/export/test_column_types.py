"""The one query on each database's own types."""

from datetime import date, datetime, time

import numpy as np
import pytest

import c45py as api
from tests.export import postgresql
from tests.export.engines import ENGINES, in_postgresql

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
every_database = pytest.mark.parametrize("run", [run for language, run in ENGINES.values() if language == "sql"])


def query_for(write, cells, **options):
    """The first cell is of class `a`, and the second of `b`."""
    write(csv="x,c\n" + '"{}",a\n"{}",b\n'.format(*cells) * 4)
    return api.fit("t.csv", **options).export("sql")


@every_database
@pytest.mark.parametrize(
    ("kind", "label"), [("TEXT", "b"), ("VARCHAR(9)", "b"), ("DOUBLE", "a"), ("REAL", "a"), ("DECIMAL(9, 3)", "a")]
)
def test_a_point_groups_digits_only_in_text(write, run, kind, label):
    query = query_for(write, ["70,5", "900,5"], decimal=",")
    assert [row[0] for row in run(query, {"x": kind}, [("1.234",), (" 1.234",), ("7",)])] == [label, label, "a"]
    assert [row[0] for row in run(query, {"x": "INTEGER"}, [(1,), (1234,)])] == ["a", "b"]


@pytest.mark.parametrize(
    ("trained", "kind", "cells"),
    [
        (["14/03/2024", "15/03/2024"], "DATE", [date(2024, 3, 14), date(2024, 3, 15)]),
        (["2024-03-14 10:00", "2024-03-14 10:01"], "TIMESTAMP", [datetime(2024, 3, 14, 10, n) for n in (0, 1)]),
        (["2024-03-14 10:00", "2024-03-14 10:01"], "TIMESTAMPTZ", ["2024-03-14 12:00+02", "2024-03-14 05:01-05"]),
        (["09:30:00", "09:30:01"], "TIME", [time(9, 30), time(9, 30, 1)]),
        (["$1,200.50", "$1,200.75"], "MONEY", ["1200.50", "1200.75"]),
        (["$1,200.50", "$1,200.75"], "NUMERIC", ["1200.50", "1200.75"]),
        (["yes", "no"], "BOOLEAN", [True, False]),
        (["red", "blue"], "CHAR(9)", ["red", "blue"]),
        (["1.5", "3000000000.5"], "BIGINT", [1, 3000000001]),
    ],
)
def test_postgresqls_own_types(write, trained, kind, cells):
    assert [row[0] for row in in_postgresql(query_for(write, trained), {"x": kind}, zip(cells))] == ["a", "b"]


def test_postgresql_takes_nan_as_unknown_and_the_query_as_a_view():
    model = api.fit({"x": [0, 0, 0, 5, 5], "c": list("aaabb")})
    view = f"CREATE VIEW scored AS {model.export('sql', table='public.cases', keep='id')}"
    with (database := postgresql.connection()).transaction(force_rollback=True):
        database.execute("CREATE TABLE cases AS SELECT * FROM (VALUES (7, 'NaN'::float8), (8, 5)) AS new(id, x)")
        database.execute(view)
        assert database.execute("SELECT id, class FROM scored").fetchall() == [(7, "a"), (8, "b")]


@every_database
def test_a_tiny_number_is_zero_to_k_means(run):
    model = api.cluster({"x": [0.0, 0.0, 1.0, 1.0]}, k=2).model
    expected = model.predict({"x": [0.0, 1.0]}).tolist()
    assert np.ravel(run(model.export("sql"), {"x": "DOUBLE"}, [(1e-200,), (1.0,)])).tolist() == expected
