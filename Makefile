PYTHON ?= python3
GAMES ?= 20000
JOBS ?= 0
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.11
ON_BOTH_DATABASES := tests/models tests/services tests/selectors tests/live/test_batch.py
PAGES := tests/web tests/admin
FUZZED_ON_BOTH := tests/fuzz/test_api.py tests/fuzz/test_pages.py tests/fuzz/test_socket_messages.py
BENCHMARKS ?= watchers step_cost busy_tables durable_steps tournament club_page uploading idle reconnecting beside_bots cluster at_the_table open_page \
	ranking odds omaha_odds ranges holdem start_up long_runs importing exporting history study verdicts rotation shark arena_speed league
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -c constraints.txt
# Compiling only the modules that are used, as they are first used, shortens the install.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-long test-exhaustive test-cluster soak real-hands differential check format bench

run: .venv/has-site  ## Serve the site. ARGS="--port 9000" passes flags on
	@$(BIN)/pokersite serve $(ARGS)

test: .venv/has-test  ## The tests. ARGS="-k admin" passes flags on
	$(BIN)/pytest --quiet -n auto --maxprocesses 4 --dist worksteal $(ARGS)

test-long: .venv/has-test  ## Installs from a wheel; the slower browser and server tests
	$(BIN)/pytest --quiet -n 3 --dist worksteal -m "long and not exhaustive" $(ARGS)

test-exhaustive: .venv/has-test  ## What CI has no time for: more seeds, sizes and browser stories
	$(BIN)/pytest --quiet -n auto --dist worksteal -m exhaustive $(ARGS)
	$(BIN)/pytest --quiet -n 2 --dist worksteal --postgres $(PAGES) $(ARGS)
	$(BIN)/pytest --quiet -n 2 --dist worksteal --postgres -m long $(FUZZED_ON_BOTH) $(ARGS)

test-cluster: .venv/has-test  ## On real PostgreSQL, Redis and nginx servers, which must be installed
	$(BIN)/pytest --quiet -n 3 --dist worksteal -m "cluster and not exhaustive" tests/cluster tests/models tests/released $(ARGS)
	$(BIN)/pytest --quiet -n 2 --dist worksteal --postgres $(ON_BOTH_DATABASES) $(ARGS)

soak: .venv/has-test  ## Kills servers while clients play, and checks that nothing is lost
	$(BIN)/python -m tests.soak $(ARGS)

real-hands: .venv/has-site  ## Replay the hand histories in a folder: make real-hands HANDS=FOLDER
	@test -d "$(HANDS)" || { echo "Name a folder of hand histories: make real-hands HANDS=FOLDER"; exit 2; }
	$(BIN)/python -m tests.real_hands "$(HANDS)"

differential: .venv/has-test  ## Random games of each variant and structure beside PokerKit. GAMES=1000 JOBS=1 for fewer
	$(BIN)/python -m tests.support.differential --games $(GAMES) --jobs $(JOBS)

check: .venv/has-dev  ## Lint, types and layers. Biome needs Node.js
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

format: .venv/has-dev
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIOME) check --write

bench: .venv/has-test .venv/has-bench  ## Every benchmark, beside its peers. BENCHMARKS=watchers for one
	@set -e; for name in $(BENCHMARKS); do echo; $(BIN)/python -u -m benchmarks.$$name; done

.venv/has-pip: constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Pokersite needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@$(INSTALL) pip
	@touch $@

.venv/has-site: .venv/has-pip pyproject.toml constraints.txt
	@echo "Installing Pokersite into .venv. This takes a minute, once."
	@$(INSTALL) -e .
	@touch $@

.venv/has-test .venv/has-dev .venv/has-bench: .venv/has-%: .venv/has-pip pyproject.toml constraints.txt
	$(INSTALL) -e '.[$*]'
	@touch $@ .venv/has-site

.venv/has-all: .venv/has-pip pyproject.toml constraints.txt
	$(INSTALL) -e '.[dev,test]'
	@touch $@ .venv/has-site .venv/has-test .venv/has-dev
