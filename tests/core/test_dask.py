"""Folds and trees on a real cluster. Its scheduler never has c45py."""

import json
import os
import signal
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from distributed import Client

import c45py as api
from c45py.core import dask
from c45py.core.errors import InputError
from c45py.core.run import Run
from c45py.core.workers import prepared_map
from c45py.files.saved.models import save_model
from c45py.learners.ensembles import RandomForest
from c45py.learners.registry import fit
from tests.core.dask_nodes import Counted, Nodes, prepare_death, prepare_pids

FOREST = "learn", "forest", "-f", "data/labor-neg", "--trees", 6, "-o", "m"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    nodes = Nodes(tmp_path_factory.mktemp("dask"))
    nodes.add_worker(), nodes.add_worker(threads=2)
    yield nodes
    nodes.kill(*nodes.processes)


@pytest.fixture
def empty(tmp_path):
    """A scheduler with no workers, for a test that does it harm."""
    nodes = Nodes(tmp_path)
    yield nodes
    nodes.kill(*nodes.processes)


def test_learn_gives_the_same_bytes(c45py, cluster):
    here, model = c45py(*FOREST, "--folds", 3), Path("m").read_bytes()
    assert here.status == 0
    assert c45py(*FOREST, "--folds", 3, "--dask", cluster.address) == here
    assert Path("m").read_bytes() == model


def test_compare_gives_the_same_figures(c45py, cluster):
    def figures(*options):
        outcome = c45py("compare", "-f", "data/labor-neg", "-k", 3, "--format", "json", *options)
        assert (outcome.status, outcome.err) == (0, "")
        return json.loads(outcome.out, object_hook=lambda each: {k: v for k, v in each.items() if "seconds" not in k})

    learners = "--learners", "tree, rules, bayes"
    assert figures(*learners, "--dask", cluster.address) == figures(*learners)


def test_python_takes_a_client_and_leaves_it_open_and_empty(folder, cluster):
    api.fit("data/labor-neg", "forest", trees=6).save("here")
    with Client(cluster.address, set_as_default=False) as client:
        api.fit("data/labor-neg", "forest", trees=6, executor=client).save("there")
        assert client.nthreads()  # it also waits for the client's thread, which releases the futures
        assert not client.futures
        with pytest.warns(UserWarning, match="the Dask cluster was not used"):
            api.fit("data/labor-neg", "tree", executor=client)
    assert Path("there").read_bytes() == Path("here").read_bytes()
    with pytest.raises(InputError, match="the connection to the Dask scheduler is lost"):
        api.fit("data/labor-neg", "forest", executor=client)
    with pytest.raises(TypeError, match="takes a Dask client"):
        api.fit("data/labor-neg", "forest", executor=4)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("learner", "options"), [("compact", {"miss": {"bad": 3}}), ("cn2", {}), ("forest", {"trees": 3, "balance": True})]
)
def test_python_sends_folds(folder, cluster, learner, options):
    scores = partial(api.cross_validate, "data/labor-neg", learner, folds=2, **options)
    np.testing.assert_equal(scores(executor=cluster.address), scores())


def test_each_worker_loads_and_prepares_the_cases_once(tmp_path, cluster):
    with dask.on_dask(Run(), cluster.address) as run:
        items, pids = zip(*prepared_map(prepare_pids, Counted(tmp_path / "log"), range(24), run), strict=True)
    assert items == tuple(range(24))
    assert len(set(pids) - {os.getpid()}) == 2
    events = sorted(f"{event} {pid}" for event in ("loaded", "prepared") for pid in set(pids))
    assert sorted((tmp_path / "log").read_text().splitlines()) == events


def test_a_workers_complaint_reaches_the_user(c45py, write, cluster):
    stem = write(names="a, b.\nx: continuous.", data="1,a\n1e30,b\n" * 5)
    arguments = "compare", "-f", stem, "--learners", "knn --scale none"
    assert "too extreme" in c45py(*arguments).err
    assert c45py(*arguments, "--dask", cluster.address) == c45py(*arguments)


def test_the_only_worker_is_killed_midway_and_another_finishes(folder, empty, monkeypatch):
    def kill_at_the_second_tree(progress):
        if progress.done == 2:
            empty.kill(first)

    def replace_it(note):
        notes.append(note)
        empty.add_worker()

    monkeypatch.setattr(dask, "SECONDS_BETWEEN_CHECKS", 0.05)
    first, notes, cases = empty.add_worker(), [], api.load("data/diabetes")
    with dask.on_dask(Run(progress=kill_at_the_second_tree, note=replace_it), empty.address) as run:
        save_model("there", fit(RandomForest(trees=30), cases, run))
    save_model("here", fit(RandomForest(trees=30), cases))
    assert notes == [f"the Dask scheduler at {empty.address} has no workers; waiting for one"]
    assert Path("there").read_bytes() == Path("here").read_bytes()


def test_a_task_that_kills_every_worker_is_given_up(empty):
    for _ in range(4):
        empty.add_worker()
    with dask.on_dask(Run(), empty.address) as run, pytest.raises(InputError, match="died, perhaps for want of memory"):
        list(prepared_map(prepare_death, None, range(2), run))


def test_a_stopped_scheduler_gets_a_quick_error(c45py, empty, monkeypatch):
    monkeypatch.setattr(dask, "SECONDS_BETWEEN_CHECKS", 0.05)
    lost = pytest.raises(InputError, match="the connection to the Dask scheduler is lost")
    with lost, dask.on_dask(Run(note=lambda _: empty.kill(empty.address)), empty.address) as run:
        fit(RandomForest(trees=2), api.load("data/labor-neg"), run)

    monkeypatch.setattr(dask, "SECONDS_TO_CONNECT", 0.2)
    complaint = f"{empty.address}: no Dask scheduler answers; start one, or check the address\n"
    assert c45py(*FOREST, "--dask", empty.address) == (1, "", complaint)
    assert not Path("m").exists()


def test_so_does_one_that_is_suspended(c45py, empty, monkeypatch):
    monkeypatch.setattr(dask, "SECONDS_TO_CONNECT", 0.1)
    os.kill(empty.processes[empty.address].pid, signal.SIGSTOP)
    assert "no Dask scheduler answers" in c45py(*FOREST, "--dask", empty.address).err


@pytest.mark.parametrize(("version", "fault"), [("missing", "lacks c45py"), ("0.0.1", "has c45py 0.0.1")])
def test_a_worker_without_this_c45py_is_named(c45py, empty, version, fault):
    with dask.on_dask(Run(), empty.address) as run:
        worker = empty.add_worker(version)  # too late for the first check
        complaint = f"the Dask worker {worker} {fault}; install c45py {api.__version__} there, and restart it"
        with pytest.raises(InputError, match=complaint):
            fit(RandomForest(trees=2), api.load("data/labor-neg"), run)
    assert c45py(*FOREST, "--dask", empty.address) == (1, "", complaint + "\n")


@pytest.mark.parametrize("address", ["", "scheduler", ":8786", "tcp://:8786", "tcp://scheduler"])
def test_no_part_of_an_address_has_a_default(c45py, monkeypatch, address):
    monkeypatch.setattr(Client, "__init__", lambda *_, **__: pytest.fail("it tried to connect"))
    assert "is not a Dask scheduler's address" in c45py(*FOREST, "--dask", address).err


def test_the_extra_is_named(c45py, monkeypatch, cluster):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install 'c45py[dask]'" in c45py(*FOREST, "--dask", cluster.address).err
