PYTHON ?= python3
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
	uv pip compile --quiet --universal --python-version 3.11 --fork-strategy fewest --all-extras \
		--no-header --no-annotate $(if $(UPGRADE),--upgrade) pyproject.toml -o requirements.lock

$(INSTALLED): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"infosift needs Python 3.11 or later: name one with make PYTHON=...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
