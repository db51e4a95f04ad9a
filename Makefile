PYTHON ?= python3
BIN := .venv/bin
# The torch that the tests are known to pass with.
TORCH ?= torch==2.13.0
# The extras are installed without bytecode, which saves minutes. What the tests import is then compiled once.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint pytest benchmark model

demo: .venv/base
	$(BIN)/factwhen timeline examples/en
	$(BIN)/factwhen timeline examples/it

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

# The default model, into the package. Run it again after a kill: a finished stage is passed over, and another resumes.
START := cfad0d5
trained = test -e runs/$(1)/config.json -a ! -e runs/$(1)/checkpoint.safetensors || $(BIN)/factwhen train recipes/$(1).toml

model: .venv/dev
	mkdir -p runs/start
	for part in default default-ranker; do git archive $(START):src/factwhen/model/$$part | tar -x -C runs/start; done
	$(call trained,default)
	test -e runs/default-onnx/config.json || { rm -rf runs/default-onnx && $(BIN)/factwhen export runs/default; }
	$(call trained,roles)
	$(call trained,ranker)
	cp runs/ranker/* src/factwhen/model/default/
	$(BIN)/python -m factwhen.training.chronology "$$FACTWHEN_DATA"

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/base
	$(BIN)/pip install --quiet --no-compile '$(TORCH)' --editable '.[files,serve,spacy,ray,train,study,dev]'
	touch $@
