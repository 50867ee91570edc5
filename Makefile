# Every target installs what it needs into .venv. Only Python 3.11+ and make are assumed.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$name && break; done)
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock
PYTEST := $(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
FEATURES := $(addprefix tests/,accounts characters chronicle core heel journal search stories table)

.PHONY: run test lint format test-sqlite test-postgres test-install faults bench simulate \
	mutants screenshots lock
.NOTPARALLEL:

run: $(VENV)/installed
	@$(BIN)/heartbreaker $(ARGS)

test: lint test-install test-postgres test-sqlite
	@$(BIN)/python -m tests.programs

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --check --quiet templates
	$(BIN)/python -m tests.biome
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/heartbreaker --data $(VENV)/data manage makemigrations --check --dry-run

format: $(VENV)/installed-dev
	$(BIN)/ruff check --quiet --fix-only .
	$(BIN)/ruff format --quiet .
	$(BIN)/djlint --reformat --quiet --warn templates
	$(BIN)/python -m tests.biome --write

test-sqlite: $(VENV)/installed-dev
	$(PYTEST) $(ARGS)

test-postgres: $(VENV)/installed-dev
	$(BIN)/python -m tests.postgres $(PYTEST) $(FEATURES) tests/api tests/live \
		tests/webhooks/test_outbox.py --ignore-glob='*_pages.py' $(ARGS)

test-install: $(VENV)/installed-dev
	$(BIN)/python -m pytest -q -m install tests/ops/test_install.py

faults: $(VENV)/installed-dev
	FAULTS=full $(BIN)/python -m pytest -q -s tests/ops/faults tests/routes/test_roles.py \
		tests/api/test_rates.py tests/api/test_odd_addresses.py $(ARGS)

bench: $(VENV)/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

simulate: $(VENV)/installed-dev
	$(BIN)/python -m tests.bench.heel $(ARGS)

mutants: $(VENV)/installed-dev
	$(INSTALL) -e '.[mutants]'
	$(BIN)/python -m tests.mutants $(ARGS)

screenshots: $(VENV)/installed-dev
	$(BIN)/python -m tests.screenshots $(ARGS)

# Needs uv. Keeps the versions already pinned; ARGS=--upgrade moves them on.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header \
		--no-annotate pyproject.toml -o requirements.lock $(ARGS)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Heartbreaker needs Python 3.11 or newer." >&2; exit 1; }
	@$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing Heartbreaker into $(VENV). This takes a minute, once."
	@$(INSTALL) -e .
	@touch $@

$(VENV)/installed-dev: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing Heartbreaker and its test tools into $(VENV)."
	@$(INSTALL) -e '.[dev]'
	@touch $@ $(VENV)/installed
