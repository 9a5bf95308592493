"""What a user of each peer would run, from a file to labels: `cluster_peers.py METHOD FILE K`.

Each scales by range, as c45py does, and prints the figure that it minimised or maximised.
"""

import sys
from pathlib import Path

import numpy as np

BYTES_WORTH_PYARROW = 30_000_000


def read(path: str, columns: int, dtype: type) -> np.ndarray:
    """NumPy's reader wins on a small file, where an import would cost more than it saves."""
    if Path(path).stat().st_size < BYTES_WORTH_PYARROW:
        table = np.loadtxt(path, dtype, delimiter=",", usecols=range(columns))
    else:
        from pyarrow import csv

        names = [f"f{j}" for j in range(columns)]
        wanted = csv.ConvertOptions(include_columns=names, column_types=dict.fromkeys(names, np.dtype(dtype).name))
        arrow = csv.read_csv(path, csv.ReadOptions(autogenerate_column_names=True), convert_options=wanted)
        table = np.asarray(arrow.combine_chunks().to_batches()[0].to_tensor())
    table = table - table.min(axis=0)
    table /= table.max(axis=0)
    return table


def cluster(method: str, path: str, k: int) -> tuple[np.ndarray, float]:
    if method == "kmeans":
        from sklearn.cluster import KMeans

        model = KMeans(k, random_state=0, copy_x=False).fit(read(path, 16, np.float32))
        return model.labels_, model.inertia_
    if method.startswith("em"):
        from sklearn.mixture import GaussianMixture

        limits = {"max_iter": 20, "tol": 0} if method == "em-20" else {}
        model = GaussianMixture(k, covariance_type="diag", random_state=0, **limits)
        return model.fit_predict(read(path, 16, np.float64)), model.lower_bound_
    if method == "mixed":
        from kmodes.kprototypes import KPrototypes

        names = np.loadtxt(path, str, delimiter=",", usecols=range(8, 16))
        codes = [np.unique(column, return_inverse=True)[1] for column in names.T]
        table = np.column_stack([read(path, 8, np.float64), *codes])
        model = KPrototypes(k, gamma=1, n_init=1, random_state=0).fit(table, categorical=list(range(8, 16)))
        return model.labels_, model.cost_
    import fastcluster
    from scipy.cluster.hierarchy import fcluster

    link = fastcluster.linkage_vector if method in ("single", "ward") else fastcluster.linkage
    joins = link(read(path, 16, np.float64), method)
    return fcluster(joins, k, "maxclust") - 1, joins[-1, 2]


if __name__ == "__main__":
    labels, figure = cluster(sys.argv[1], sys.argv[2], int(sys.argv[3]))
    lines = np.array([b"%d\n" % (number + 1) for number in range(int(sys.argv[3]))])
    Path("peer.labels").write_bytes(lines[labels].tobytes().replace(b"\0", b""))
    print(figure)
