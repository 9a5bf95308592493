import re
from collections import Counter
from pathlib import Path

import c45py


def test_a_class_name_means_one_thing_in_the_package():
    source = "".join(path.read_text("utf-8") for path in Path(c45py.__file__).parent.rglob("*.py"))
    names = Counter(one or other for one, other in re.findall(r"^class _?(\w+)|^(\w+): TypeAlias", source, re.M))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
