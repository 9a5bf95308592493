"""The example Makefile makes again just what is out of date."""

import re
import shutil

from tests.docs.test_manual import ROOT, shell


def test_it_notices_new_data_and_options_and_never_learns_from_its_own_answers(folder):
    def made(*options):
        run = shell(" ".join([f"make -f {ROOT}/examples/Makefile", *options]))
        assert run.returncode == 0, run.stdout
        return re.findall(r"(?m)^c45py (\w+)", run.stdout)

    for name in "loan.names", "loan.data", "weather.csv":
        shutil.copy(folder / "data" / name, folder)
    (folder / "weather.new.csv").write_text("outlook,temperature,humidity,windy\nsunny,72,95,false\n")
    assert made() == ["tree", "rules", "learn", "predict"]
    assert (folder / "weather.predictions.csv").read_text().splitlines()[1].startswith("no,")
    assert made() == []
    options = "TREE_OPTIONS='-m 1'", "PREDICT_OPTIONS=\"--keep 'outlook'\""
    assert made(*options) == ["tree", "rules", "predict"]
    (folder / "weather.csv").touch()
    assert made(*options) == ["learn", "predict"]
