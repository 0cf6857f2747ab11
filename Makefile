PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(PYTHON) deploy/install.py
# The tests start many processes, and each would compile the sources anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup run demo test lint wheel-check browser-test format dev
.DEFAULT_GOAL := test

setup:
	@$(INSTALL)
	@$(BIN)/mancala setup

run:
	@$(INSTALL)
	@$(BIN)/mancala run

demo:
	@$(INSTALL) demo
	@$(BIN)/mancala demo

test: dev
	@$(MAKE) --no-print-directory -j 2 lint wheel-check
	$(BIN)/pytest -q -n 4 --dist worksteal

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

wheel-check: dev
	$(BIN)/python tests/wheel_check.py

browser-test: dev
	@$(INSTALL) browser
	$(BIN)/pytest -q tests/browser/test_demo.py

format: dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

dev:
	@$(INSTALL) dev
