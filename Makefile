# Every target installs what it needs into .venv first.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: help demo run test kills bench check lint format messages words clean

help:
	@echo "make demo    try the bot in a simulated Discord, in the browser"
	@echo "make run     connect the bot to Discord"
	@echo "make test    run the tests"
	@echo "make kills   kill the bot 100 times in the middle of a burst of moves"
	@echo "make bench   run the benchmarks, or with ONLY=solver some of them"
	@echo "make check   run the tests, ruff, mypy and import-linter"
	@echo "make lint    run ruff, mypy and import-linter alone"
	@echo "make format  reformat the code"
	@echo "make messages  collect the messages into bot/locales/wordladder.pot"
	@echo "make words   rebuild the English lists from SCOWL"
	@echo "make clean   remove .venv and the caches"

demo: .venv/dev-installed
	$(BIN)/wordladder demo

run: .venv/installed
	$(BIN)/wordladder run

test: .venv/dev-installed
	$(BIN)/pytest --numprocesses 4 --dist worksteal

kills: .venv/dev-installed
	WORDLADDER_TEST_KILLS=100 $(BIN)/pytest tests/hosting/test_kills.py -k random_moments

bench: .venv/bench-installed
	$(BIN)/python -m benchmarks $(ONLY)

check: lint test

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/dev-installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

messages: .venv/dev-installed
	$(BIN)/pybabel --quiet extract --add-location=file --sort-by-file --project "Word Ladder" \
		--header-comment "# The messages of Word Ladder. Run \`make messages\` to collect them." \
		--output bot/locales/wordladder.pot bot

words:
	$(PYTHON) -m wordlists.build

clean:
	rm -rf .venv .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the bot into .venv"
	$(INSTALL) --editable .
	@touch $@

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the bot, the demo and the test tools into .venv"
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed

.venv/bench-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the bot and its peers into .venv"
	$(INSTALL) --editable '.[bench]'
	@touch $@ .venv/installed
