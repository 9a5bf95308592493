"""Does the main job with the c45py that is installed beside this Python, and with no other program on the PATH."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data"
PROGRAMS = Path(sys.executable).parent


def expect(command: str, text: str) -> None:
    run = subprocess.run(command.split(), env={"PATH": str(PROGRAMS)}, stdout=subprocess.PIPE, text=True, check=True)
    assert text in run.stdout, f"`{command}` did not print {text!r}:\n{run.stdout}"
    print(f"ok: {command}")


kernel = Path(str(import_module("c45py.tree.grower").__file__))
assert kernel.suffix == ".so" and kernel.is_relative_to(sys.prefix), f"{kernel} is not an installed, compiled kernel"
assert Path(sys.prefix, "share/man/man1/c45py-tree.1").exists()

with tempfile.TemporaryDirectory() as folder:
    os.chdir(shutil.copytree(DATA, Path(folder, "data")))
    Path("sizes.csv").write_text(
        "height,size\n" + "".join(f"{n},{'small' if n < 50 else 'large'}\n" for n in range(99))
    )
    Path("new.csv").write_text("height\n80\n")
    expect("c45py learn -f sizes.csv --target size -o sizes.model", "height > 49")
    expect("c45py predict --model sizes.model new.csv", "\nlarge,")
    expect("c45py export --model sizes.model --to sql", "'large'")
    expect("c45py tree -f labor-neg -u", "7    3(17.6%)    (17.4%)")
    expect("c4.5rules -f labor-neg", "[93.0%]")
