PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: reproduce test lint unit end-to-end notebooks lab bench lock

reproduce: $(INSTALLED)
	$(BIN)/infosift reproduce

test: lint unit end-to-end notebooks

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy lib
	$(BIN)/lint-imports

unit: $(INSTALLED)
	$(BIN)/pytest -q -m "not end_to_end"

end-to-end: $(INSTALLED)
	$(BIN)/pytest -q -m end_to_end

# One execution of each notebook serves both nbval and the comparison with figures/.
notebooks: $(INSTALLED)
	$(BIN)/pytest -q --nbval --nbval-current-env notebooks

lab: $(INSTALLED)
	$(BIN)/jupyter lab notebooks

bench: $(INSTALLED)
	$(BIN)/python benchmarks/run.py $(ARGS)

# After a change to the dependencies; needs uv. `make lock UPGRADE=1` also moves every pin forward.
lock:
	uv pip compile --quiet --universal --python-version $(PYTHON_VERSION) --all-extras \
		--no-header --no-annotate $(if $(UPGRADE),--upgrade) pyproject.toml -o requirements.lock

$(BIN)/pip: .python-version
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < tuple(map(int, "$(PYTHON_VERSION)".split("."))))' || \
		{ echo "infosift needs Python $(PYTHON_VERSION): name it with make PYTHON=..." >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv

$(INSTALLED): $(BIN)/pip requirements.lock pyproject.toml
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
