import csv
import io

import pytest


@pytest.fixture
def learn(c45py, write):
    def learned(text, *options):
        write(csv=text)
        return c45py("learn", "tree", "-f", "t.csv", "--folds", 0, "-o", "m", *options)

    return learned


@pytest.fixture
def predict(c45py, write):
    """The classes that the model `m` gives to a table, and the notes."""

    def predicted(text):
        write("new", csv=text)
        outcome = c45py("predict", "--model", "m", "new.csv")
        assert outcome.status == 0, outcome.err
        return [row[0] for row in csv.reader(io.StringIO(outcome.out))][1:], outcome.err

    return predicted
