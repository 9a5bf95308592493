"""Runs exported SQL and Python on cases, and checks their answers against the classifier's."""

import sqlite3
from dataclasses import replace

import duckdb
import numpy as np
import pandas as pd

from c45py.core.schema import Kind
from c45py.export.formats import export_text
from c45py.export.wording import six_places
from tests.export import postgresql
from tests.export.samples import model_of

UNSEEN = "never seen"
DUCKDB = duckdb.connect(config={"threads": 1})


def rows_of(cases):
    """Cases as a user would hold them. Numbers have their shortest spelling, so most are not float32s."""
    columns = []
    for attribute, column in zip(cases.schema.attributes, cases.values.T, strict=True):
        if attribute.kind is Kind.NOMINAL:
            unknowns = (None, UNSEEN, "?")
            columns.append([attribute.values[int(v)] if v == v else unknowns[i % 3] for i, v in enumerate(column)])
        else:
            columns.append([float(str(v)) if v == v else None for v in column])
    return list(zip(*columns, strict=True))


def columns_of(schema):
    return {a.name: "TEXT" if a.kind is Kind.NOMINAL else "DOUBLE" for a in schema.attributes}


def _create(columns):
    quoted = ('"{}" {}'.format(name.replace('"', '""'), kind) for name, kind in columns.items())
    return f"CREATE TABLE cases ({', '.join(quoted)})"


def in_sqlite(query, columns, rows):
    database = sqlite3.connect(":memory:")
    try:
        database.execute(_create(columns))
        database.executemany(f"INSERT INTO cases VALUES ({', '.join('?' * len(columns))})", rows)
        return database.execute(query).fetchall()
    finally:
        database.close()


def in_duckdb(query, columns, rows):
    DUCKDB.execute("DROP TABLE IF EXISTS cases; " + _create(columns))
    DUCKDB.append("cases", pd.DataFrame(rows, columns=[f"c{n}" for n in range(len(columns))], dtype=object))
    return DUCKDB.execute(query).fetchall()


def in_postgresql(query, columns, rows):
    database = postgresql.connection()
    with database.transaction(force_rollback=True), database.cursor() as cursor:
        cursor.execute(_create({name: kind + " PRECISION" * (kind == "DOUBLE") for name, kind in columns.items()}))
        with cursor.copy("COPY cases FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return cursor.execute(query).fetchall()


def in_python(source, columns, rows):
    namespace = {}
    exec(source, namespace)
    return [namespace["predict"](dict(zip(columns, row, strict=True))) for row in rows]


ENGINES = {
    "sqlite": ("sql", in_sqlite),
    "duckdb": ("sql", in_duckdb),
    "postgresql": ("sql", in_postgresql),
    "python": ("python", in_python),
}


def assert_agrees(engine, model, schema, cases, costs=None):
    (language, run), model = ENGINES[engine], model_of(model, schema)
    if costs is not None:
        model = model.with_costs(replace(cases, costs=costs))
    code = "".join(export_text(model, language)).replace("probabilities=False", "probabilities=True")
    answers, expected = run(code, columns_of(schema), rows_of(cases)), model.predict(cases)
    assert [name for name, *_ in answers] == [schema.classes[label] for label in expected.labels]
    if expected.probabilities is None:
        confidences = [None if np.isnan(share) else six_places(share) for share in expected.confidence.tolist()]
        assert [confidence for _, confidence in answers] == confidences
        return
    figures = [[row[1], *(row[2].values() if engine == "python" else row[2:])] for row in answers]
    np.testing.assert_allclose(figures, np.column_stack([expected.confidence, expected.probabilities]), 0, 5.1e-7)
