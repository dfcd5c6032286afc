# Each target sets up what it needs in a virtual environment. Only Python 3.11 or later and make are assumed.

VENV ?= .venv
BIN := $(VENV)/bin
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

# Many tests start a new process, which takes twice as long without bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help play test lint soak bench
.PRECIOUS: $(VENV)/.with-%

help:
	@echo "make play    watch bots play Brecourt Manor"
	@echo "make test    run the tests"
	@echo "make lint    check style, types and imports"
	@echo "make soak    run the tests with large samples (slow)"
	@echo "make bench   run the benchmarks (slow)"

play: $(VENV)/.with-base
	$(BIN)/scn run brecourt_manor $(ARGS)

test: $(VENV)/.with-test
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile $(ARGS)

soak: $(VENV)/.with-test
	SCN_SOAK=1 $(BIN)/python -m pytest --numprocesses auto --dist loadfile $(ARGS)

lint: $(VENV)/.with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.with-bench
	@failed=0; for script in benchmarks/*.py; do \
		echo "== $$script"; $(BIN)/python $$script || failed=1; \
	done; exit $$failed

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later was not found. Try: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.with-base: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@touch $@

$(VENV)/.with-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[$*]"
	@touch $@
