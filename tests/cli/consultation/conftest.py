import pytest


@pytest.fixture
def trained(c45py, write):
    """The stem of a tree on the colour and then, if that is red, the size."""
    cases = [f"red,{size},{'yes' if size > 5 else 'no'}" for size in range(1, 11)]
    cases += [f"{colour},{size},{label}" for size in range(1, 11) for colour, label in (("tan", "no"), ("b\\:c", "so"))]
    stem = write(names="no, yes, so.\ncolour: red, tan, b\\:c.\nsize: continuous.\n", data="\n".join(cases) + "\n")
    assert c45py("tree", "-f", stem).status == 0
    return stem
