PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check --no-deps
INSTALL := $(BIN)/python $(PIP_INSTALL)
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 \
	--custom-compile-command "make lock" pyproject.toml
DATABASE_TESTS := tests/accounts/wallets tests/games/rooms tests/games/history/audit
PARALLEL := -n auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder
NEWEST := .venv/newest

.PHONY: run install setup test test-fuzz test-postgres test-several test-newest test-wheel \
	lint lint-python lint-js lint-django messages lock

# Serve the site. Pass options as in: make run ARGS="--host 0.0.0.0"
run: .venv/run.stamp
	@exec $(BIN)/python manage.py serve $(ARGS)

install: .venv/run.stamp

setup: .venv/dev.stamp

test: setup
	$(BIN)/pytest $(PARALLEL) $(ARGS)

# The database's tests, on a throw-away server. Needs Debian's postgresql package.
test-postgres: setup
	TEST_DATABASE_URL=postgres:///postgres pg_virtualenv -t -i '--encoding UTF8' \
		$(BIN)/pytest -m django_db $(or $(ARGS),$(DATABASE_TESTS))

# Several servers, on private ones of PostgreSQL, Redis and Caddy. Needs those Debian packages.
test-several: setup
	$(BIN)/pytest $(PARALLEL) -m several $(ARGS)

# The tests that Django's version can affect, on the newest. The image runs on it too.
test-newest: $(NEWEST)/stamp
	$(NEWEST)/bin/python -m django --version
	$(NEWEST)/bin/pytest $(PARALLEL) --ignore tests/games/mahjong --ignore tests/games/bots \
		-m 'not (browser or fuzzing or packaging or postgres or several)' $(ARGS)
	$(NEWEST)/bin/pytest -m several tests/zhaniao/test_deploy.py -k compose

# Schemathesis against a real server. For longer: make test-fuzz FUZZ_EXAMPLES=500 FUZZ_SEED=7
test-fuzz: setup
	$(BIN)/pytest -m fuzzing $(ARGS)

test-wheel: setup
	$(BIN)/pytest -m packaging

lint: lint-python lint-js lint-django

lint-python: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.package-lock.json
	npm run --silent lint

lint-django: setup
	data=$$(mktemp -d) && trap 'rm -r "$$data"' EXIT && export ZHANIAO_DATA_DIR="$$data" && \
	SITE_URL=https://mahjong.example $(BIN)/python manage.py check --deploy --fail-level WARNING && \
	$(BIN)/python manage.py makemigrations --check --dry-run
	$(BIN)/python tools/messages.py --check

# Extract and compile the translations. Needs gettext.
messages: setup
	$(BIN)/python tools/messages.py

# Pin the dependencies of pyproject.toml. To move the pins: make lock ARGS=--upgrade
lock:
	$(LOCK) $(ARGS) --output-file requirements.txt
	$(LOCK) $(ARGS) --group dev --constraints requirements.txt --output-file requirements-dev.txt

.venv/run.stamp: requirements.txt
	@echo "Installing into .venv"
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Zhaniao needs Python 3.11 or later.")'
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(INSTALL) --requirement requirements.txt
	@touch $@

.venv/dev.stamp: .venv/run.stamp requirements-dev.txt
	@echo "Installing the development tools"
	@$(INSTALL) --requirement requirements-dev.txt --editable .
	@touch $@

$(NEWEST)/stamp: .venv/dev.stamp
	python=$$(tools/newer_python.sh .venv/newer-python) && "$$python" -m venv --clear $(NEWEST)
	$(NEWEST)/bin/python $(PIP_INSTALL) --requirement requirements-dev.txt --editable .
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
