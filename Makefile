# Every target installs what it needs into .venv first.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# Tests start many interpreters, so they keep bytecode even where the environment says not to.
TEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 4 --dist worksteal
LONG_TEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 2 -rP --show-capture=stdout

NPM := $(shell command -v npm)
SDK := bot/features/webboard/web/page/sdk/discord.js
TEST_TOOLS := .venv/dev-installed $(and $(NPM),node_modules/.installed $(SDK))
# Only a host who has set the secret wants the Activity, which is all that needs Node.
WANTS_ACTIVITY := $(shell { env; cat .env; } 2>/dev/null | grep -m 1 -o -E '^(export +)?DISCORD_CLIENT_SECRET *= *[^[:space:]]')
WANTS_POSTGRES := $(shell { env; cat .env; } 2>/dev/null | grep -m 1 -o -E '^(export +)?WORDLADDER_DATABASE_URL *= *[^[:space:]]')

.PHONY: help demo run sdk test test-slow kills year fuzz bench check lint format messages words clean

help:
	@echo "make demo    play the web board, and try the bot in a simulated Discord"
	@echo "make run     connect the bot to Discord; the first time, it asks for a token"
	@echo "make sdk     bundle Discord's SDK for the Activity; needs Node.js"
	@echo "make test    run the tests, in about three minutes"
	@echo "make test-slow  run the rest: PostgreSQL, the long tests and every browser state"
	@echo "make kills   kill the bot 1,000 times during moves and jobs, on each database"
	@echo "make year    simulate a year of 50 servers, and recount it"
	@echo "make fuzz    try the parsers on 100 times the input that the tests give them"
	@echo "make bench   run the benchmarks, or with ONLY=solver some of them"
	@echo "make check   run the tests, the linters and the type checkers"
	@echo "make lint    run the linters and the type checkers alone; needs Node.js"
	@echo "make format  reformat the code"
	@echo "make messages  collect the messages into the files of bot/locales"
	@echo "make words   rebuild the word lists, or with ONLY=es one of them"
	@echo "make clean   remove .venv, node_modules and the caches"

demo: .venv/demo-installed
	$(BIN)/wordladder demo

run: .venv/installed $(and $(WANTS_POSTGRES),.venv/postgres-installed)
# The bot runs without the SDK, so a failure to bundle it is passed over.
	-@$(if $(and $(NPM),$(WANTS_ACTIVITY)),$(MAKE) --silent sdk)
	$(BIN)/wordladder run

sdk: $(SDK)

test: $(TEST_TOOLS)
	$(TEST) -m 'not slow'

test-slow: $(TEST_TOOLS)
	$(TEST) -m slow

kills: .venv/dev-installed
	WORDLADDER_TEST_KILLS=1000 $(LONG_TEST) tests/endurance/test_random_kills.py

year: .venv/dev-installed
	WORDLADDER_TEST_YEAR='50 365' $(LONG_TEST) tests/endurance/test_year.py

fuzz: .venv/dev-installed
	WORDLADDER_TEST_FUZZ=100 $(LONG_TEST) tests/fuzz

bench: .venv/bench-installed
	$(BIN)/python -m benchmarks $(ONLY)

check: lint test

lint: .venv/dev-installed node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

format: .venv/dev-installed node_modules/.installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	npm run --silent format

messages: .venv/dev-installed
	$(BIN)/python -m scripts.collect_messages

words: .venv/words/installed
	.venv/words/bin/python -m wordlists.build $(ONLY)
	$(if $(filter en,$(or $(ONLY),en)),.venv/words/bin/python -m wordlists.meanings)

clean:
	rm -rf .venv node_modules $(dir $(SDK))
	rm -rf .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

node_modules/.installed: package.json
	@command -v npm >/dev/null || { echo "This needs Node.js 20.19 or newer, with npm."; exit 1; }
	npm install --loglevel error
	@touch $@

$(SDK): package.json scripts/bundle-sdk.js
	[ node_modules/.installed -nt package.json ] || npm install --loglevel error --omit=dev
	npm run --silent sdk

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the bot into .venv"
	$(INSTALL) --editable .
	@touch $@

.venv/postgres-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the PostgreSQL driver into .venv"
	$(INSTALL) --editable '.[postgres]'
	@touch $@

.venv/demo-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the bot and the demo into .venv"
	$(INSTALL) --editable '.[demo]'
	@touch $@ .venv/installed

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the bot, the demo and the test tools into .venv"
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed .venv/demo-installed

.venv/bench-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the bot and its peers into .venv"
	$(INSTALL) --editable '.[bench]'
	@touch $@ .venv/installed

# These have an environment of their own, since one of them installs a package called tests.
.venv/words/installed: wordlists/requirements.txt | $(BIN)/pip
	$(BIN)/python -m venv .venv/words
	.venv/words/bin/pip install --quiet --constraint constraints.txt --requirement $<
	@touch $@
