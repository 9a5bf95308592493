"""Compiles the kernels, which are the modules that `import cython`, and installs the man pages.

C45PY_KERNELS=checked compiles them with bounds checks; C45PY_KERNELS=none leaves them as Python.
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

MODE = os.environ.get("C45PY_KERNELS", "fast")
CORES = os.cpu_count()
# Release 8's bits depend on each multiply and add being rounded separately.
FLAGS = ["-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math", "-fno-wrapv"]
OPTIMISATION = ["-O1"] if MODE == "checked" else ["-O3", "-funroll-loops"]
# One copy of Cython's memoryview support, which otherwise slows every kernel's build and import.
RUNTIME = "c45py.core._cython"


def compiled_kernels() -> list[Extension]:
    folder = Path("build", MODE)
    runtime = folder / "_cython.c"
    folder.mkdir(parents=True, exist_ok=True)
    sources = {RUNTIME: runtime}
    for path in sorted(Path("c45py").rglob("*.py")):
        if "import cython" in path.read_text(encoding="utf-8").splitlines():
            sources[".".join(path.with_suffix("").parts)] = path
    for library in Path("c45py").rglob("*.so"):
        if ".".join([*library.parent.parts, library.name.partition(".")[0]]) not in sources:
            library.unlink()  # it would hide a module that has stopped being a kernel
    return cythonize(
        [Extension(name, [str(path)], extra_compile_args=OPTIMISATION + FLAGS) for name, path in sources.items()],
        build_dir=str(folder),
        nthreads=CORES,
        shared_utility_qualified_name=RUNTIME,
        compiler_directives={
            "language_level": 3,
            "boundscheck": MODE == "checked",
            "initializedcheck": MODE == "checked",
            "show_performance_hints": MODE != "checked",
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "binding": False,
        },
    )


if __name__ == "__main__":
    setup(
        ext_modules=[] if MODE == "none" else compiled_kernels(),
        options={"build_ext": {"parallel": CORES}},
        data_files=[(f"share/man/man{n}", sorted(map(str, Path("man").glob(f"*.{n}")))) for n in (1, 5)],
    )
