import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore

from c45py import InputError, cluster, load, load_model

POINTS = np.random.default_rng(0).normal(size=(30, 3))
SHOP = {"pays": ["cash", "cash", None, "card", "card"], "spent": [12.5, 15.5, 11, 90, 99]}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"k": 3, "scale": "rank", "seed": 4, "restarts": 2},
        {"method": "em", "max_k": 3, "tolerance": 0.01},
        {"method": "complete", "height": 15, "distance": "manhattan"},
    ],
)
def test_it_gives_what_the_command_gives(c45py, options):
    flags = [
        word
        for name, value in options.items()
        for word in ("-k" if name == "k" else f"--{name}".replace("_", "-"), value)
    ]
    found, expected = cluster("data/labor-neg", **options), c45py("cluster", "-f", "data/labor-neg", *flags).out
    assert expected.endswith(str(found))
    document = json.loads(c45py("cluster", "-f", "data/labor-neg", "--format", "json", *flags).out)
    assert found.labels.tolist() == document["training"]["labels"]
    assert found.centres == [each["centre"] for each in document["clusters"]]
    assert (cluster(load("data/labor-neg"), **options).labels == found.labels).all()


@pytest.mark.parametrize(
    "make", [dict, pd.DataFrame, pl.DataFrame, lambda shop: list(zip(*shop.values(), strict=True))]
)
def test_it_takes_any_data_in_memory(make):
    found = cluster(make(SHOP), 2)
    assert found.labels.tolist() == found.model.predict(make(SHOP)).tolist() == [1, 1, 1, 2, 2]
    assert cluster(make(SHOP), start=[4, 1]).to_frame().to_dict("list") == {"cluster": [2, 2, 2, 1, 1]}


def test_the_frame_joins_its_source_and_keeps_an_empty_row():
    shop = pd.DataFrame(SHOP, list("edcba")).reindex(list("edczba"))
    joined = shop.join(cluster(shop, 2, method="em").to_frame())
    assert joined.drop("z")["cluster"].tolist() == [1, 1, 1, 2, 2]
    np.testing.assert_allclose(joined["p_1"] + joined["p_2"], 1)


def test_a_guessed_class_is_told_of_and_an_array_has_none():
    shop = pd.DataFrame(SHOP)[["spent", "pays"]]
    with pytest.warns(UserWarning, match="`pays` is taken as the class; to have none, give target=''"):
        assert list(cluster(shop, 2).centres[0]) == ["spent"]
    assert list(cluster(shop, 2, target="").centres[0]) == ["spent", "pays"]
    assert "Adjusted Rand index 1.000" in str(cluster(shop, 2, classes=list("aaabb")))
    assert len(cluster(np.column_stack([POINTS, np.arange(30) % 2]), 2).centres[0]) == 4


@pytest.mark.filterwarnings("ignore:.*column 1 has no name")
def test_hierarchies_equal_scipys_from_points_and_from_distances(folder):
    np.testing.assert_allclose(cluster(POINTS, method="ward").linkage, linkage(zscore(POINTS, ddof=1), "ward"), 1e-5)
    names = [f"p{number}" for number in range(30)]
    frame = pd.DataFrame(squareform(pdist(POINTS)), names, names)
    frame.to_csv("d.csv")
    for data in (frame, frame.to_numpy(), frame.to_numpy().tolist(), "d.csv"):
        found = cluster(data, 3, distances=True)
        np.testing.assert_allclose(found.linkage, linkage(POINTS, "average"), 1e-5)
        with pytest.raises(InputError, match="give distances="):
            cluster(data, 3)
    assert found.to_frame().index.tolist() == names
    with pytest.raises(InputError, match="no attributes"):
        found.model.predict(POINTS)


def test_its_model_is_saved_and_has_no_error_rate(c45py):
    cluster(SHOP, 2).model.save("m")
    assert load_model("m").predict({"spent": 80, "pays": "card"}).tolist() == [2]
    assert c45py("export", "--model", "m", "--to", "sql").status == 0
    with pytest.raises(InputError, match="no error rate"):
        load_model("m").report(SHOP)


@pytest.mark.parametrize(
    "options, error, complaint",
    [
        ({"k": 0}, InputError, "k: 0 is neither a number from 1"),
        ({"k": 9}, InputError, "lower k="),
        ({"scale": True}, InputError, "scale must be one of spread"),
        ({"start": [0, 1]}, InputError, "start: 0 is not a case's number"),
        ({"height": 1}, InputError, "height= needs method="),
        ({"distances": True, "scale": "rank"}, InputError, "cannot go with distances="),
        ({"methd": "em"}, TypeError, "did you mean `method`"),
    ],
)
def test_errors_name_keywords(options, error, complaint):
    with pytest.raises(error, match=complaint):
        cluster(SHOP, **options)


def test_an_unfinished_run_warns():
    with pytest.warns(UserWarning, match="iterations= allows more"):
        cluster(POINTS, start=[1, 2, 3], iterations=1)
