PYTHON ?= python3
BIN := .venv/bin

.PHONY: play run test test-installed test-oldest lint bench soak prove solve

play: .venv/has-playground
	$(BIN)/battleboard playground

run: .venv/has-playground
	$(BIN)/battleboard run

test: .venv/has-dev
	$(BIN)/python -m pytest -n auto

# The tests, on the built package and outside the checkout. PYTHON names the interpreter.
test-installed:
	tests/installed.sh $(PYTHON) constraints.txt

# The same, with the oldest libraries that pyproject.toml allows.
test-oldest:
	mkdir -p build
	grep -o '"[A-Za-z][A-Za-z.-]*>=[0-9.]*' pyproject.toml | sed 's/"//; s/>=/==/' | sort -u >build/oldest.txt
	tests/installed.sh $(PYTHON) build/oldest.txt

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m tests.bench

soak: .venv/has-dev
	$(BIN)/python -m tests.crashes.soak --kills 200

# The state machine of tests/meetings, for as many STEPS as you like, from any SEED.
STEPS ?= 100000
SEED ?= 1
prove: .venv/has-dev
	$(BIN)/python -m tests.meetings --steps $(STEPS) --seed $(SEED)

# Rebuilds data/tables/blob.bin. It needs a C compiler.
solve: .venv/has-solver
	$(BIN)/python -m data.blob.solver

# Each stamp stands for one extra, installed at the pinned versions.
.venv/has-%: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Battleboard needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	touch $@
