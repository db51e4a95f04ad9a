PYTHON ?= python3
BIN := .venv/bin
# The torch that the tests are known to pass with.
TORCH ?= torch==2.13.0
# The extras are installed without bytecode, which saves minutes. What the tests import is then compiled once.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint pytest benchmark

demo: .venv/base
	$(BIN)/factwhen analyze --date 2024-03-13 examples/harbour.txt examples/frana.txt

test: lint pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy

pytest: .venv/dev
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

benchmark: .venv/base
	$(BIN)/python benchmarks/cost.py

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/base
	$(BIN)/pip install --quiet --no-compile '$(TORCH)' --editable '.[files,serve,spacy,ray,train,study,dev]'
	touch $@
