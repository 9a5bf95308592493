"""A table that changes gets a new names file, under which an older model's numbers would mean something else."""

BEFORE = "v,class\n" + "b,yes\nc,no\n" * 5
AFTER = "v,class\n" + "a,no\nb,yes\n" * 5


def test_a_model_from_before_the_table_changed_is_refused_until_it_is_made_again(c45py, write):
    write("t", csv=BEFORE)
    write("new", csv="v\nb\n")
    predict = "predict", "-f", "t.csv", "new.csv", "--rules"
    for command in ("tree", "rules", "tree"):
        c45py(command, "-f", "t.csv")
    assert c45py(*predict).out.splitlines()[1].startswith("yes,")

    write("t", csv=AFTER)
    for _ in range(2):
        c45py("tree", "-f", "t.csv")
        refused = c45py(*predict)
        assert (refused.status, refused.out) == (1, "")
        assert "`c45py rules -f t.csv` makes it again" in refused.err
    assert c45py(*predict[:-1]).out.splitlines()[1].startswith("yes,")

    c45py("rules", "-f", "t.csv")
    assert c45py(*predict).out.splitlines()[1].startswith("yes,")
