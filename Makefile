PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
INSTALL := $(PIP) -e

.PHONY: run demo test wheel-check browser-test format without-numba
.DEFAULT_GOAL := test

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
	$(BIN)/pytest -q -n auto

wheel-check: .venv/.dev
	$(BIN)/python tests/wheel_check.py

browser-test: .venv/.dev .venv/.browser
	$(BIN)/pytest -q tests/browser/test_demo.py

format: .venv/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"This needs Python 3.11 or newer. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) . || $(MAKE) --no-print-directory without-numba
	@touch $@

# Where numba has no wheel, as on Alpine. The computer then plays more weakly.
without-numba: | $(BIN)/python
	$(BIN)/python -c 'import tomllib; needs = tomllib.load(open("pyproject.toml", "rb")); \
		print(*(n for n in needs["project"]["dependencies"] if "numba" not in n), sep="\n")' \
		> .venv/needs.txt
	$(PIP) -r .venv/needs.txt
	$(INSTALL) . --no-deps

.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@
