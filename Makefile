# Every target installs what it needs into .venv. Only Python 3.11+ and make are assumed.
PYTHON ?= $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$name && break; done)
NEWEST_PYTHON ?= $(shell for name in python3.15 python3.14 python3.13 python3.12; do \
	$$name -c '' 2>/dev/null && echo $$name && break; done)
PLATFORMS := $(foreach system,apple-darwin pc-windows-msvc manylinux_2_28,x86_64-$(system) aarch64-$(system))
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock
PYTEST := $(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
QUICK := api joining portraits rules text transfer web
FEATURES := $(addprefix tests/,accounts characters chronicle clocks computer core feed handouts heel journal \
	search stories table waiting)

.PHONY: run dev quick test lint format test-sqlite test-postgres test-install test-newest wheels \
	test-engines faults bench simulate simulate-gm mutants screenshots rules-doc lock
.NOTPARALLEL:

run: $(VENV)/installed
	@$(BIN)/heartbreaker $(ARGS)

# Starts again whenever a file changes. Its data is its own, in build/.
dev: $(VENV)/installed-dev
	$(BIN)/watchfiles "$(BIN)/heartbreaker serve --debug --demo --data build/dev $(ARGS)" \
		api campaigns characters heartbreaker seeds templates

quick: $(VENV)/installed-dev
	$(PYTEST) $(FEATURES) $(addprefix tests/,$(QUICK)) $(ARGS)

# The install tests run beside the rest, since alone they would leave a core idle.
test: PYTEST += -m ''
test: lint test-postgres test-sqlite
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

# Pages, the searches for secrets and random play are slow, and run on SQLite alone.
test-postgres: $(VENV)/installed-dev
	$(BIN)/python -m tests.postgres $(PYTEST) $(FEATURES) tests/api tests/live \
		tests/webhooks/test_outbox.py --ignore-glob='*_pages.py' --ignore-glob='*/test_secrets.py' \
		--ignore=tests/table/test_random_play.py $(ARGS)

test-engines: $(VENV)/installed-dev
	$(BIN)/python -m pytest -q tests/engines/join_and_play.py tests/engines/leaving_and_back.py $(ARGS)

test-install: $(VENV)/installed-dev
	$(BIN)/python -m pytest -q -m install tests/ops/test_install.py

# On the newest Django and libraries. NEWEST_PYTHON names the newest Python that you have.
test-newest:
	@test -n "$(NEWEST_PYTHON)" || { echo "This needs Python 3.12 or newer." >&2; exit 1; }
	$(NEWEST_PYTHON) -m venv build/newest
	build/newest/bin/python -m pip install --quiet --upgrade --upgrade-strategy eager -e '.[dev]'
	build/newest/bin/python -c 'import sys, django; print(sys.version, django.__version__)'
	$(subst $(BIN),build/newest/bin,$(PYTEST)) \
		$(or $(ARGS),$(FEATURES) $(addprefix tests/,api joining live ops/test_sqlite.py releases transfer web))

# Needs uv. Fails if an install would need a compiler on any of these.
wheels:
	@for platform in $(PLATFORMS); do for python in 3.11 3.12 3.13 3.14 3.15; do \
		test $$platform-$$python != aarch64-pc-windows-msvc-3.11 || continue; \
		echo "$$platform, Python $$python"; \
		uv pip compile --quiet --only-binary :all: --python-platform $$platform \
			--python-version $$python -c requirements.lock pyproject.toml >/dev/null || exit 1; \
	done; done

faults: $(VENV)/installed-dev
	FAULTS=full $(BIN)/python -m pytest -q -s tests/ops/faults tests/routes/test_roles.py \
		tests/ops/faults/costly_inputs.py \
		tests/api/test_rates.py tests/api/test_odd_addresses.py $(ARGS)

bench: $(VENV)/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

simulate: $(VENV)/installed-dev
	$(BIN)/python -m tests.bench.heel $(ARGS)

simulate-gm: $(VENV)/installed-dev
	$(BIN)/python -m tests.bench.computer $(ARGS)

mutants: $(VENV)/installed-dev
	$(INSTALL) -e '.[mutants]'
	$(BIN)/python -m tests.mutants $(ARGS)

screenshots: $(VENV)/installed-dev
	$(BIN)/python -m tests.screenshots $(ARGS)

rules-doc: $(VENV)/installed-dev
	$(BIN)/python -m tests.rules_doc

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
