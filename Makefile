PYTHON ?= python3
VENV ?= .venv

.PHONY: run test test-lessons lint lint-browser

run: $(VENV)/installed
	$(VENV)/bin/noah dashboard

# The tests start many processes. Without stored bytecode, each would compile the source anew.
test: $(VENV)/installed-dev
	PYTHONDONTWRITEBYTECODE= $(VENV)/bin/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

# Every lesson in Jupyter, at its full size. It takes about ten minutes.
test-lessons: $(VENV)/installed-dev
	$(VENV)/bin/python -m benchmarks.lessons

lint: $(VENV)/installed-dev
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	@# import-linter needs the package laid out as it is installed.
	rm -rf build/lint && mkdir -p build/lint && cp -R noah_mesa build/lint
	cp -R agents analysis build/lint/noah_mesa
	cd build/lint && $(abspath $(VENV))/bin/lint-imports ../../pyproject.toml

# This alone needs Node.
lint-browser:
	npm install --no-package-lock --no-audit --no-fund --silent
	npx eslint --max-warnings 0 noah_mesa

$(VENV)/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install -r requirements.txt
	@# Numba compiles the loops now, so that the first game does not wait for that.
	$(VENV)/bin/python -c "import noah_mesa.model.warm"
	touch $@

$(VENV)/installed-dev: $(VENV)/installed requirements-dev.txt
	$(VENV)/bin/python -m pip install -r requirements-dev.txt
	@# Or each process of the tests would compile the loops of herding and terrain for itself.
	$(VENV)/bin/noah run sheepdog -T 200 >/dev/null
	$(VENV)/bin/noah run archipelago --rule map_size=200 --rule rain_warning=150 -T 300 --seed 1 >/dev/null
	touch $@
