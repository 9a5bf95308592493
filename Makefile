# Each target sets up what it needs in .venv. Only Python 3.11+, make and a C compiler are assumed.
PYTHON ?= python3
BIN := .venv/bin
SOURCES := $(shell find c45py -name '*.py' -o -name '*.pxd')
# The kernels are compiled by the rule below, one edited file at a time, and not by pip.
INSTALL := C45PY_KERNELS=none $(BIN)/pip install --quiet --no-build-isolation -e

.PHONY: build demo test lint bench wheel clean

# Bytecode is written here too, since a read-only or PYTHONDONTWRITEBYTECODE run would compile it each time.
build: .venv/compiled
	@$(BIN)/python -m compileall -q c45py

demo: build
	@$(BIN)/c45py tree -f data/labor-neg -u

test: build .venv/dev-tools
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/dev-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-logo

bench: build .venv/bench-tools
	$(BIN)/python -m benchmarks $(ARGS)

# The wheel is built from the sdist, so it holds nothing stale. It needs only the C library, so nothing is patched in.
wheel: .venv/wheel-tools
	rm -rf dist build/wheel
	C45PY_KERNELS=none $(BIN)/python -m build --quiet --sdist
	$(BIN)/pip wheel --quiet --no-deps --no-cache-dir --wheel-dir build/wheel dist/*.tar.gz
	$(BIN)/auditwheel repair --patcher none --wheel-dir dist build/wheel/*.whl

clean:
	rm -rf build dist .venv/compiled
	find c45py -name '*.so' -delete

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade pip 'setuptools>=77' 'cython>=3.3'
	$(INSTALL) .
	touch $@

.venv/dev-tools: .venv/installed
	$(INSTALL) '.[dev]'
	touch $@

.venv/wheel-tools: .venv/installed
	$(BIN)/pip install --quiet 'auditwheel>=6.8' 'build>=1.4'
	touch $@

.venv/bench-tools: .venv/dev-tools benchmarks/requirements.txt
	$(BIN)/pip install --quiet -r benchmarks/requirements.txt
	touch $@

.venv/compiled: .venv/installed setup.py $(SOURCES)
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@
