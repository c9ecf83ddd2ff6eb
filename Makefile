# Every target sets up what it needs: a virtual environment here, and Lean in the user's cache.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test lint bench packaging setup

# Check one right proof and one wrong one. The wrong one must end with exit status 1.
demo: setup
	$(BIN)/leanside check frobenius-homogeneous bench/demo/right.tex
	@echo
	$(BIN)/leanside check frobenius-homogeneous bench/demo/wrong.tex; test $$? -eq 1

test: setup
	$(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: setup
	$(BIN)/python bench/pool.py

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
