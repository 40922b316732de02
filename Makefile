PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint tools/constraints.txt
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
PAGE := $(BIN)/python tools/page.py
PINS := pyproject.toml tools/constraints.txt

.PHONY: run dev page test lint format openapi browser checkers

# Set up, and start the game.
run: page
	@$(BIN)/gin-rummy

# The game with live reload, for working on the page. Open the address that Vite prints.
dev: $(VENV)/game-installed
	@$(PAGE) dev

# Builds the page, if its source has changed.
page: $(VENV)/game-installed
	@$(PAGE)

# The everyday tests. SLOW=1 adds the slow ones, and ARGS goes to pytest.
test: checkers browser
	$(PYTEST) $(if $(SLOW),,-m "not slow") $(ARGS)

lint: checkers
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(PAGE) check

format: checkers
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(PAGE) format

openapi: $(VENV)/game-installed
	$(BIN)/python tools/openapi.py

browser: $(VENV)/tools-installed
	@test -n "$$GIN_RUMMY_TEST_BROWSER" || command -v chromium-headless-shell >/dev/null \
		|| command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
		|| $(BIN)/playwright install chromium \
		|| echo "Chromium couldn't be downloaded, so the browser tests will be skipped. Install your system's chromium package."

$(VENV)/created:
	@$(PYTHON) -c "import sys; sys.exit('Gin Rummy needs Python 3.11 or later: try make PYTHON=python3.12' if sys.version_info < (3, 11) else 0)"
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/game-installed: $(VENV)/created $(PINS)
	@echo "Installing Gin Rummy into $(VENV). This takes a minute, once."
	@$(INSTALL) --no-compile --editable .
	@touch $@

$(VENV)/tools-installed: $(VENV)/created $(PINS)
	@echo "Installing the test tools into $(VENV). This takes a few minutes, once."
	@$(INSTALL) --only-binary numba,llvmlite,open-spiel --editable ".[dev,postgres,train,rl,oracle]" || { \
		echo "Some extras aren't available here, so the tests that need them will be skipped."; \
		$(INSTALL) --editable ".[dev,postgres]"; }
	@touch $@ $(VENV)/game-installed

checkers: $(VENV)/tools-installed
	@$(PAGE) --checkers
