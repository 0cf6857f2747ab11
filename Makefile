PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: run demo test wheel-check browser-test format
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
	$(INSTALL) .
	@touch $@

.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@
