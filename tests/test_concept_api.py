import json

import pandas as pd
import pytest

from c45py import InputError, load, version_space

DAYS = pd.DataFrame({"sky": ["sun", "sun", "rain"], "air": ["warm", "warm", "cold"], "go": [True, True, False]})


@pytest.mark.parametrize(
    "flags, options",
    [
        (["--query"], {"query": True}),
        (["--search", "hgs", "--beam", 2], {"search": "hgs", "beam": 2}),
        (["--disjunctions", "--positive", "no"], {"disjunctions": True, "positive": "no"}),
    ],
)
def test_it_gives_what_the_command_gives(c45py, flags, options):
    command, space = ["version-space", "-f", "data/enjoysport", *flags], version_space("data/enjoysport", **options)
    document = json.loads(c45py(*command, "--format", "json").out)
    assert json.loads(json.dumps([space.specific, space.general, space.size, space.query])) == [
        document.get(key) for key in ("S", "G", "count", "query")
    ]
    assert c45py(*command).out.endswith(str(space))
    assert c45py(*command, "--format", "csv").out == space.to_frame().to_csv(index=False)


def test_a_frame_has_its_own_classes_and_new_cases_get_verdicts():
    for space in (
        version_space(DAYS),
        version_space(load(DAYS), True),
        version_space(DAYS[["sky", "air"]], 7, classes=[7, 7, 3]),
    ):
        assert (space.specific, space.size, space.collapsed) == ([{"sky": "sun", "air": "warm"}], 3, False)
        new = [["sun", "warm"], ["sun", "cold"], ["rain", "cold"]]
        assert space.predict(new).tolist() == ["positive", "undecided", "negative"]


def test_a_collapsed_space_has_an_empty_frame():
    space = version_space(DAYS.assign(go=[True, False, False]))
    assert space.collapsed and space.to_frame().shape == (0, 3) and "S and G are empty" in str(space)


def test_a_hierarchy_groups_a_frames_values(folder):
    (folder / "h").write_text("warm: red, orange.\n")
    rows = {"colour": ["red", "orange", "blue"], "class": ["yes", "yes", "no"]}
    assert version_space(rows, hierarchy=folder / "h").specific == [{"colour": "warm"}]


@pytest.mark.parametrize(
    "options, error, complaint",
    [
        ({"target": "air"}, InputError, "with positive=: cold, warm"),
        ({"positive": "maybe"}, InputError, "no case is of class `maybe`"),
        ({"search": "sg", "query": True}, InputError, "query= needs both"),
        ({"beam": 0}, InputError, "beam must be"),
        ({"limit": 1}, InputError, "raise it with limit="),
        ({"serch": "sg"}, TypeError, "no option `serch`"),
    ],
)
def test_errors_name_keywords(options, error, complaint):
    with pytest.raises(error, match=complaint):
        version_space(DAYS, **options)
