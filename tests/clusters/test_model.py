import copy
import pickle

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from c45py.clusters.learn import learn_clusters
from c45py.clusters.model import ClusterModel
from c45py.clusters.settings import METHODS, SCALES, ClusterSettings
from c45py.core.errors import InputError
from c45py.export.formats import export_text
from c45py.files.saved.model_file import DAMAGE, model_bytes
from tests.clusters.problems import blobs, cases_from
from tests.export.engines import ENGINES, columns_of, in_duckdb, in_python, in_sqlite, rows_of
from tests.export.samples import awkward_cases
from tests.files.saved.contents import decoded_model


def learned(cases, k=4, **settings):
    return learn_clusters(cases, ClusterSettings(k=k, **settings))


def exported(engine, model, cases):
    language, run = ENGINES[engine]
    answers = run("".join(export_text(model, language)), columns_of(cases.schema), rows_of(cases))
    return (np.ravel(answers) - 1).tolist()


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("continuous, nominal", [(3, 2), (2, 0)])
def test_a_saved_model_gives_the_training_cases_their_clusters(method, scale, continuous, nominal):
    cases = blobs(80, continuous, nominal)
    clustering = learned(cases, method=method, scale=scale)
    model = decoded_model(model_bytes(clustering.predictor()), "m")
    assert (model.classify(cases) == clustering.training.labels).all()
    assert (pickle.loads(pickle.dumps(model)).classify(cases) == clustering.training.labels).all()
    assert model_bytes(model) == model_bytes(clustering.predictor())
    assert len(model.classify(cases.take(np.arange(0)))) == 0


def test_a_new_case_goes_to_the_nearest_centre_in_standard_units():
    cases, new = blobs(200, 3), blobs(500, 3, seed=1)
    clustering = learned(cases)
    expected = cdist(new.values, clustering.centres, "seuclidean", V=cases.values.var(axis=0)).argmin(axis=1)
    assert (clustering.predictor().classify(new) == expected).all()


def damaged(part):
    """Other things that a file could hold in a part's place."""
    yield from (None, "x", -1, 10**6, 0.5, [[0, [1.0], [1.0]]], [[9, [1.0, 2.0], [1.0, 2.0]]], np.zeros(0))
    if isinstance(part, np.ndarray):
        yield from (part[1:], part[None], np.concatenate([part, part]))
        yield part.astype(np.float32 if part.dtype != np.float32 else np.float64)
        for value in (-np.inf, np.inf) if part.dtype.kind == "f" else (-1, 10**6):
            yield np.where(np.arange(part.size).reshape(part.shape) == part.size - 1, value, part).astype(part.dtype)


@pytest.mark.parametrize("method", ["kmeans", "ward", "em"])
def test_every_damaged_part_is_refused(method):
    model = learned(blobs(40, 2, 2), method=method, scale="rank").predictor()
    for name, part in model.parts().items():
        for other in damaged(part):
            if name != "ranks" or not isinstance(other, np.ndarray):  # an empty list of ranks is sound
                with pytest.raises(DAMAGE):
                    ClusterModel.from_parts(model.schema, model.parts() | {name: other})


@pytest.mark.parametrize("name, value", [("origin", 5), ("unit", 0.01), ("attributes", 0), ("mismatch_terms", 0)])
def test_a_nominal_coordinate_must_stay_an_index(name, value):
    model = learned(blobs(40, 2, 2), method="em").predictor()
    parts = copy.deepcopy(model.parts())
    parts[name][-1] = value
    with pytest.raises(ValueError, match="do not fit"):
        ClusterModel.from_parts(model.schema, parts)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
def test_exported_code_agrees_with_the_model(engine, scale, distance):
    problems = [(blobs(90, n, 5, unknown=0.1), blobs(200, n, 5, unknown=0.3, seed=1)) for n in (0, 3)]
    for cases, new in [*problems, (awkward_cases(0), awkward_cases(100, 150, unknown=0.4))]:
        model = learned(cases, scale=scale, distance=distance).predictor()
        assert exported(engine, model, new) == model.classify(new).tolist()


@pytest.mark.parametrize("engine", ENGINES)
def test_exported_code_has_room_for_all_the_quantiles(engine):
    cases = cases_from(np.random.default_rng(0).lognormal(size=(3000, 1)) - 2)
    model, new = learned(cases, scale="rank").predictor(), cases.take(np.arange(100))
    assert exported(engine, model, new) == model.classify(new).tolist()


def test_names_and_values_stay_text_in_code(c45py, write):
    name, value = "a'\"); {k} --", "o'\\{0}"
    write(csv=f'"a\'""); {{k}} --",x\n{value},1.5\n{value},2.5\nb,8.5\nb,9.5\n')
    assert c45py("cluster", "-f", "t.csv", "-k", 2, "--save", "m").status == 0
    columns, rows = {name: "TEXT", "x": "TEXT"}, [(value, "?"), ("b", None), (None, " 9 ")]
    query = c45py("export", "--model", "m", "--to", "sql", "--keep", "x").out
    assert in_sqlite(query, columns, rows) == in_duckdb(query, columns, rows) == [("?", 1), (None, 2), (" 9 ", 2)]
    assert in_python(c45py("export", "--model", "m", "--to", "python").out, columns, rows) == [1, 2, 2]


@pytest.mark.parametrize("to", ["sql", "python", "dot"])
def test_only_kmeans_is_exported_as_code(to):
    with pytest.raises(InputError, match="k-means"):
        list(export_text(learned(blobs(20, 2), method="em").predictor(), to))
