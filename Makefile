PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-windows lint bench mutants reference

demo: .venv/program
	@$(BIN)/shadows demo
	@echo 'To have `shadows` in this shell, first: . $(BIN)/activate'

test: .venv/tools
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

test-windows: .venv/tools
	sh tools/windows.sh

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/tools
	$(BIN)/python -m tools.bench

mutants: .venv/mutants
	$(BIN)/python -m tools.mutants $(SEED)

reference: .venv/program
	$(BIN)/python -m tools.reference > docs/reference.md

.venv/program: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/tools: .venv/program
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev]'
	touch $@

.venv/mutants: .venv/tools
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[mutants]'
	touch $@
