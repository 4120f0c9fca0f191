PYTHON ?= python3
VENV ?= .venv

.PHONY: run test lint

run: $(VENV)/installed
	$(VENV)/bin/noah dashboard

test: $(VENV)/installed
	$(VENV)/bin/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

lint: $(VENV)/installed
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

$(VENV)/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install -r requirements.txt
	@# Numba compiles the loops now, so that the first game does not wait for that.
	$(VENV)/bin/noah run sheepdog -T 200 >/dev/null
	touch $@
