"""The model file stands alone, and nothing that is wrong with one gets past its reader."""

import io
import json
import pickle
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import c45py as api
from c45py.core.errors import InputError
from c45py.core.schema import Kind
from c45py.export.formats import export_text
from c45py.files.saved.model_file import model_bytes
from c45py.learners.registry import CLASS_LEARNERS
from c45py.model.sums import Sums, Term
from tests.export.samples import awkward_cases
from tests.files.saved.contents import decoded_model

CASES = awkward_cases(1)
QUICK = {"tree": {"groups": True}, "rules": {"groups": True}, "network": {"epochs": 5, "hidden": 3}}


@cache
def model(name):
    return api.fit(CASES, name, **QUICK.get(name, {})).model


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def with_contents(name, **changes):
    files = members(model_bytes(model(name)))
    return zipped(files | {"model.json": json.dumps(json.loads(files["model.json"]) | changes)})


def test_a_file_of_version_3_has_no_origins_or_dates():
    schema = json.loads(members(model_bytes(model("tree")))["model.json"])["schema"]
    for record in schema["read_options"], *schema["attributes"]:
        del record["date_format"]
        record.pop("origin", None)
    old = decoded_model(with_contents("tree", version=3, schema=schema), "m")
    assert model_bytes(old) == model_bytes(model("tree"))


def test_a_file_of_version_4_has_a_weight_for_each_node_and_class():
    files, table = members(model_bytes(model("tree"))), model("tree").tree.class_weights()
    arrays = {name: each for name, each in json.loads(files["model.json"])["arrays"].items() if "tally" not in name}
    arrays["class_weights"] = {"type": "<f4", "shape": table.shape}
    files = members(with_contents("tree", version=4, arrays=arrays)) | {"class_weights": table.astype("<f4").tobytes()}
    old = decoded_model(zipped(files), "m")
    assert "".join(export_text(old, "json")) == "".join(export_text(model("tree"), "json"))


@pytest.mark.parametrize(
    "change",
    [
        lambda tallies: {"labels": tallies.labels + 1},
        lambda tallies: {"labels": 0 * tallies.labels},
        lambda tallies: {"weights": -tallies.weights},
        lambda tallies: {"weights": tallies.weights[:-1]},
        lambda tallies: {"starts": np.delete(tallies.starts, 2)},
        lambda tallies: {"starts": tallies.starts + 1},
    ],
)
def test_tallies_that_a_kernel_could_not_trust_are_refused(change):
    tree = model("tree").tree
    forged = replace(model("tree"), tree=tree._replace(tallies=tree.tallies._replace(**change(tree.tallies))))
    with pytest.raises(InputError, match="damaged"):
        decoded_model(model_bytes(forged), "m")


def is_refused_or_works(content):
    try:
        loaded = decoded_model(content, "m")
    except InputError as error:
        return str(error).startswith("m: ")
    if loaded.schema != CASES.schema:
        return True
    with np.errstate(all="ignore"):
        return len(loaded.predict(CASES).labels) == len(CASES) and "".join(export_text(loaded, "text"))


@pytest.mark.parametrize("name", CLASS_LEARNERS)
def test_every_learners_model_comes_back_whole(name):
    content = model_bytes(model(name))
    for loaded in decoded_model(content, "m"), pickle.loads(pickle.dumps(model(name))):
        assert (loaded.learner, loaded.settings, loaded.schema) == (name, model(name).settings, CASES.schema)
        np.testing.assert_equal(loaded.predict(CASES), model(name).predict(CASES))
        assert model_bytes(loaded) == content


@pytest.mark.parametrize("rows", [2, 3])
def test_an_array_with_an_axis_too_many_is_refused(rows):
    network = model("network")
    with pytest.raises(InputError, match="damaged"):
        decoded_model(model_bytes(replace(network, means=np.tile(network.means, (rows, 1)))), "m")


def test_a_class_far_heavier_than_its_node_is_refused():
    tree = model("tree").tree
    forged = replace(model("tree"), tree=tree._replace(weight=np.full_like(tree.weight, 1e-45)))
    with pytest.raises(InputError, match="damaged"):
        decoded_model(model_bytes(forged), "m")


def test_an_ensembles_tree_with_too_few_branches_for_unknowns_is_refused():
    forest = api.fit(CASES, "forest", trees=1).model
    (member,) = forest.members
    forged = member._replace(tree=member.tree._replace(unknown_branch=np.zeros(1, np.int32)))
    with pytest.raises(InputError, match="damaged"):
        decoded_model(model_bytes(replace(forest, members=(forged,))), "m")


def test_a_tree_whose_leaves_hold_no_class_is_refused():
    tree = model("tree").tree
    forged = replace(model("tree"), tree=tree.with_class_weights(0 * tree.class_weights()))
    with pytest.raises(InputError, match="damaged"):
        decoded_model(model_bytes(forged), "m")


def test_a_term_with_an_impossible_share_of_its_sum_is_refused():
    sums = Sums.of([[Term(CASES.schema.numbers_of(Kind.CONTINUOUS)[0], -1, 1, 0, 1e308)]])
    assert sums._replace(part=np.ones(1)).checked(CASES.schema)
    with pytest.raises(ValueError, match="do not fit"):
        sums.checked(CASES.schema)


def test_the_first_format_still_opens():
    loaded = api.load_model(Path(__file__).with_name("weather-1.model"))
    assert loaded.explain({"outlook": "sunny", "humidity": 90}) == ["outlook = sunny and humidity > 75"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"", "damaged"),
        (lambda: pickle.dumps(model("tree")), "damaged"),
        (lambda: model_bytes(model("tree"))[:-30], "damaged"),
        (lambda: zipped(members(model_bytes(model("tree"))), zipfile.ZIP_DEFLATED), "damaged"),
        (lambda: with_contents("tree", version=99), "a later version"),
        (lambda: with_contents("tree", kind="thicket"), "a later version"),
        (lambda: with_contents("tree", kind="rules"), "damaged"),
    ],
)
def test_what_is_no_model_gets_a_clear_error(content, message):
    with pytest.raises(InputError, match=message):
        decoded_model(content(), "m")


@settings(max_examples=300)
@given(st.sampled_from(["tree", "rules", "knn", "bayes", "svm"]), st.data())
def test_a_changed_byte_is_refused_or_harmless(name, data):
    content = bytearray(model_bytes(model(name)))
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        assert model_bytes(decoded_model(bytes(content), "m")) == model_bytes(model(name))
    except InputError as error:
        assert "damaged" in str(error)


@settings(max_examples=400)
@given(st.sampled_from(["tree", "knn", "bayes", "svm", "network"]), st.integers(-2, 70), st.data())
def test_a_forged_array_never_leads_a_kernel_astray(name, number, data):
    files = members(model_bytes(model(name)))
    member = data.draw(st.sampled_from([each for each in files if each != "model.json" and files[each]]))
    words = np.frombuffer(files[member], "<i4").copy()
    words[data.draw(st.integers(0, len(words) - 1))] = number
    assert is_refused_or_works(zipped(files | {member: words.tobytes()}))


@settings(max_examples=400)
@given(st.sampled_from(["tree", "rules", "knn", "bayes"]), st.sampled_from([-1, 99, 1.5, None, "x", [], {}]), st.data())
def test_forged_contents_are_refused_or_harmless(name, value, data):
    contents = holder = json.loads(members(model_bytes(model(name)))["model.json"])
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[key] and isinstance(holder[key], list | dict) and data.draw(st.integers(0, 9))):
            break
        holder = holder[key]
    holder[key] = value
    assert is_refused_or_works(with_contents(name, **contents))
