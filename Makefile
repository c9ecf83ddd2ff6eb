# Every target sets up what it needs: a virtual environment here, and Lean in the user's cache.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test lint bench fuzz packaging setup

# Check one right proof and one wrong one. The wrong one must end with exit status 1.
demo: setup
	$(BIN)/leanside check frobenius-homogeneous bench/demo/right.tex
	@echo
	$(BIN)/leanside check frobenius-homogeneous bench/demo/wrong.tex; test $$? -eq 1

test: setup
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The figures of docs/measurements.md that need no outside data. Allow an hour on two cores.
COURSES := bench/corpus/linear-algebra.jsonl bench/corpus/intro-proofs.jsonl
bench: setup
	$(BIN)/python bench/score.py $(COURSES) bench/corpus/bare.jsonl
	$(BIN)/python bench/score.py $(COURSES) --register formulaic
	$(BIN)/python bench/score.py $(COURSES) --plant bench/corpus/false-sentences.txt
	$(BIN)/python bench/score.py bench/corpus/round-*.jsonl --register formulaic
	$(BIN)/python bench/score.py bench/corpus/deceptive*.jsonl
	$(BIN)/python -m bench.mutants $(COURSES) --count 1
	$(BIN)/python bench/pool.py
	$(BIN)/python -m bench.speed

# Two minutes for each reader. It needs no Lean.
fuzz: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[fuzz]'
	$(BIN)/python -m bench.fuzz

# Install a built wheel, and this repository by its git URL, and check a proof with each.
packaging: setup
	$(BIN)/python bench/packaging_check.py

setup: $(INSTALLED)
	@$(BIN)/leanside doctor --setup

$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	    { echo "LeanSide needs Python 3.11 or later. Try: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
