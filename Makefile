PYTHON ?= python3
BIN := .venv/bin
VENV := .venv/pyvenv.cfg
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
INSTALL := $(PIP) -e
# The tests start many processes, and each would compile the sources anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup run demo test wheel-check browser-test format without-numba broken-venv
.DEFAULT_GOAL := test

setup: .venv/.run
	@$(BIN)/mancala setup

run: .venv/.run
	@$(BIN)/mancala run

demo: .venv/.demo
	@$(BIN)/mancala demo

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	@$(MAKE) --no-print-directory wheel-check
	$(BIN)/pytest -q -n 4 --dist worksteal

wheel-check: .venv/.dev
	$(BIN)/python tests/wheel_check.py

browser-test: .venv/.dev .venv/.browser
	$(BIN)/pytest -q tests/browser/test_demo.py

format: .venv/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# Made afresh if an earlier try broke off, or if its Python has since been removed.
$(VENV): $(if $(shell test -x $(BIN)/python -a -x $(BIN)/pip && echo whole),,broken-venv)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"This needs Python 3.11 or newer. Name one, as in: make PYTHON=python3.12")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { echo "This Python cannot make a virtual" \
		"environment. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv

.venv/.run: pyproject.toml constraints.txt $(VENV)
	$(INSTALL) . || $(MAKE) --no-print-directory without-numba
	@touch $@

# Where numba has no wheel, as on Alpine. The computer then plays more weakly.
without-numba: $(VENV)
	$(BIN)/python -c 'import tomllib; needs = tomllib.load(open("pyproject.toml", "rb")); \
		print(*(n for n in needs["project"]["dependencies"] if "numba" not in n), sep="\n")' \
		> .venv/needs.txt
	$(PIP) -r .venv/needs.txt
	$(INSTALL) . --no-deps

.venv/.%: pyproject.toml constraints.txt $(VENV)
	$(INSTALL) '.[$*]'
	@touch $@
