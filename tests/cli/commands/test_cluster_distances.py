import json

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score, silhouette_score

CITIES = ",Rome,Le Mans,Oslo,=Bern\nRome,0,12,20,7\nLe Mans,12,0,15,6\nOslo,20,15,0,14\n=Bern,7,6,14,0\n"
LAYOUTS = {
    "R": CITIES,
    "a named corner": "city" + CITIES,
    "no row names": "a,b,c,d\n0,12,20,7\n12,0,15,6\n20,15,0,14\n7,6,14,0\n",
    "no header": "0,12,20,7\n12,0,15,6\n20,15,0,14\n7,6,14,0\n",
    "numbered": ",0,1,2,3\n0,0,12,20,7\n1,12,0,15,6\n2,20,15,0,14\n3,7,6,14,0\n",
    "numbered columns": "0,1,2,3\n0,12,20,7\n12,0,15,6\n20,15,0,14\n7,6,14,0\n",
    "lower": ",a,b,c,d\na,,,,\nb,12,,,\nc,20,15,,\nd,7,6,14,\n",
    "upper": ",a,b,c,d\na,0,12,20,7\nb,,0,15,6\nc,,,0,14\nd,,,,0\n",
    "decimal commas": "0,0;12,0;20,0;7,0\r\n12,0;0,0;15,0;6,0\r\n20,0;15,0;0,0;14,0\r\n7,0;6,0;14,0;0,0\r\n\r\n",
}


@pytest.mark.parametrize("method", ["single", "complete", "average", "ward"])
@pytest.mark.parametrize("seed", range(3))
def test_hierarchies_equal_scipys(c45py, folder, method, seed):
    distances = np.random.default_rng(seed).uniform(1, 9, 30 * 29 // 2)
    pd.DataFrame(squareform(distances)).to_csv("d.csv")
    outcome = c45py(
        "cluster", "-f", "d.csv", "--distances", "--method", method, "-k", 4, "--linkage", "z", "--format", "json"
    )
    expected, found = linkage(distances, method), json.loads(outcome.out)
    np.testing.assert_allclose(np.loadtxt("z"), expected, rtol=1e-5)
    labels = found["training"]["labels"]
    assert adjusted_rand_score(fcluster(expected, 4, "maxclust"), labels) == 1
    assert found["silhouette"] == pytest.approx(
        silhouette_score(squareform(distances), labels, metric="precomputed"), abs=1e-6
    )


def test_the_divisive_method_gives_what_it_gives_on_the_points(c45py, folder):
    points = np.random.default_rng(0).normal(size=(40, 3))
    pd.DataFrame(points, columns=list("xyz")).to_csv("p.csv", index=False)
    np.savetxt("d.txt", squareform(pdist(points)))
    c45py("cluster", "-f", "p.csv", "--method", "divisive", "--scale", "none", "--linkage", "a")
    c45py("cluster", "-f", "d.txt", "--method", "divisive", "--distances", "--separator", "space", "--linkage", "b")
    np.testing.assert_allclose(np.loadtxt("a"), np.loadtxt("b"), rtol=1e-5)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_read_and_is_not_taken_for_cases(c45py, write, layout):
    write(csv=LAYOUTS[layout])
    assert c45py("cluster", "-f", "t.csv", "--distances", "--linkage", "z").status == 0
    np.testing.assert_allclose(np.loadtxt("z"), linkage([12, 20, 7, 15, 6, 14], "average"), rtol=1e-6)
    outcome = c45py("cluster", "-f", "t.csv")
    assert outcome.status == 1 and "if it holds distances, give --distances" in outcome.err


def test_a_first_row_may_repeat_a_distance(c45py, write):
    write(csv="0,2,2\n2,0,1\n2,1,0\n")
    assert c45py("cluster", "-f", "t.csv", "--distances", "--linkage", "z").status == 0
    assert np.loadtxt("z")[:, 2].tolist() == [1, 2]


def test_the_rows_can_be_cases_after_all(c45py, write):
    write(csv=LAYOUTS["no row names"])
    assert "Read 4 cases (4 attributes)" in c45py("cluster", "-f", "t.csv", "--target", "").out


def test_the_cases_keep_their_names(c45py, write, folder):
    write(csv=CITIES)
    report = c45py("cluster", "-f", "t.csv", "--distances", "--method", "single", "-k", 2, "--newick", "n").out
    assert "1  Le Mans  ---" in report and "Centres" not in report and "error" not in report
    assert (folder / "n").read_text() == "((Rome:7,('Le Mans':6,'=Bern':6):1):7,Oslo:14);\n"
    rows = c45py("cluster", "-f", "t.csv", "--distances", "-k", 2, "--format", "csv").out.splitlines()
    assert rows[::4] == ["name,data,case,class,cluster", "'=Bern,training,4,,1"]


@pytest.mark.parametrize(
    "text, complaint",
    [
        ("a,b\n0,1\n2,0\n", "t.csv:2: the distance from `a` to `b` is 1, but 2 the other way"),
        ("a,b\n1,0.5\n0.5,1\n", "t.csv:2: the distance from `a` to itself is 1, and not 0; if these are similarities"),
        ("0,-1\n-1,0\n", "t.csv:1: the distance from case 1 to case 2 is -1, which is negative"),
        ("a,b\n0,\n,0\n", "t.csv:2: the distance from `a` to `b` is missing"),
        ("a,b\n0,3e38\n3e38,0\n", "too extreme"),
        ("a,b\n0,1\n1,0\n2,2\n", "there are 3 rows and 2 columns"),
        (",a,b\na,0,1\nb,1,0\nc,2,2\n", "there are 3 rows and 2 such columns"),
        ("a,b\n0,far\n1,0\n", "t.csv:2: `far`"),
        ("a\n0\n", "two cases or more"),
        ("a\n", "two cases or more"),
    ],
)
def test_a_bad_matrix_is_refused_with_its_place(c45py, write, text, complaint):
    write(csv=text)
    outcome = c45py("cluster", "-f", "t.csv", "--distances")
    assert outcome.status == 1 and complaint in outcome.err


@pytest.mark.parametrize("options", ["--method kmeans", "--scale rank", "--save m", "--describe", "-u", "--ignore a"])
def test_options_that_need_attributes_are_bad_usage(c45py, write, options):
    write(csv=CITIES)
    outcome = c45py("cluster", "-f", "t.csv", "--distances", *options.split())
    assert outcome.status == 2 and "--distances" in outcome.err
