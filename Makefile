# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
# A .venv that was moved or copied still names its first folder, and would run the code there.
IF_BROKEN := $(shell (grep -qF "$(CURDIR)/$(BIN)/python" $(BIN)/direperil \
	&& $(BIN)/python -c "import pip, click, discord, pydantic_settings") >/dev/null 2>&1 || echo new-venv)

# More processes than cores, since tests of a running bot mostly wait. Each needs the compiled code kept.
IN_PARALLEL ?= -n 4 --dist worksteal
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run test soak bench constraints new-venv

demo: .venv/has-demo
	$(BIN)/direperil demo $(ARGS)

run: .venv/has-bot
	$(BIN)/direperil run

test: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/hadolint Dockerfile
	$(BIN)/pytest $(IN_PARALLEL)

soak: .venv/has-dev
	$(BIN)/pytest -m soak -n auto

bench: .venv/has-dev
	$(BIN)/python -m tests.bench $(ARGS)

constraints: .venv/has-dev
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt $(ARGS)

new-venv:
	$(PYTHON) -m venv --clear .venv

.venv/has-%: pyproject.toml constraints.txt $(IF_BROKEN)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --constraint constraints.txt \
		--editable ".$(if $(filter bot,$*),,[$*])"
	touch $@
