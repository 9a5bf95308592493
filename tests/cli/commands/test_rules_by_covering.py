"""`c45py rules --method`, and the other commands on the rulesets that it saves."""

import csv
import re
import subprocess
import sys

import pytest

METHODS = ["cover", "nsc", "nsc --search hsg", "aq11", "cn2"]


@pytest.mark.parametrize("method", METHODS)
def test_predict_and_export_agree_with_the_report(c45py, folder, method):
    report = c45py("rules", "-f", "data/labor-neg", "-u", "--method", *method.split()).out
    assert "Drop rule" not in report
    predicted = c45py("predict", "-f", "data/labor-neg", "--rules", "data/labor-neg.test", "--format", "csv").out
    given = [row["class"] for row in csv.DictReader(predicted.splitlines())]
    true = re.findall(r"(good|bad)\W*$", (folder / "data/labor-neg.test").read_text(), re.MULTILINE)
    errors = sum(ours != theirs for ours, theirs in zip(given, true, strict=True))
    assert f"Tested 17, errors {errors} " in report
    exported = c45py("export", "-f", "data/labor-neg", "--rules", "--to", "sql").out
    assert exported.count("WHEN") >= len(re.findall(r"^Rule \d+:", report, re.MULTILINE)) > 1


def test_a_consultation_fires_a_rule_for_a_single_case(c45py):
    assert "married = no\n\t->  class bad  [66.7%]" in c45py("rules", "-f", "data/loan", "--method", "nsc").out
    assert "bad  CF = 0.67" in c45py("consult", "--rules", "-f", "data/loan", stdin="high\nno\nq\n").out


def test_an_option_of_another_method_is_not_taken_silently(c45py):
    refused = c45py("rules", "-f", "data/loan", "--method", "cover", "--beam", 2)
    assert (refused.status, "--beam needs --method nsc or aq11 or cn2" in refused.err) == (2, True)
    assert "no effect" in c45py("rules", "-f", "data/loan", "--method", "cn2", "-c", 10).err


def test_rules_from_a_tree_import_no_covering(c45py):
    c45py("tree", "-f", "data/loan")
    command = [sys.executable, "-X", "importtime", "-m", "c45py", "rules", "-f", "data/loan"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "c45py.rules" in imports
    assert "c45py.concepts" not in imports
