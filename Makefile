PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip
LOCK := requirements.lock
EXTRAS := jupyter,dask,pettingzoo,gymnasium,openspiel,textarena,benchmarks,dev
TORCH := $(shell grep '^torch==' $(LOCK))

.PHONY: setup demo serve test lint browser lab notebooks lock

setup: .venv/.ready

# The usual torch for Linux is a CUDA build of several GB. If pip's sources lack the CPU build,
# uv fetches it from PyTorch itself. A venv without pip is made again: Debian leaves one behind
# when python3-venv is missing.
.venv/.ready: $(LOCK) pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ofakind needs Python 3.11 or later: make PYTHON=...")'
	@echo "Installing the packages of $(LOCK) into .venv: about 700 MB to download, once"
	@$(PIP) --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv
	@echo "  1 of 2: a CPU build of torch"
	@$(PIP) install -q --no-deps '$(TORCH)+cpu' 2>/dev/null || { $(PIP) install -q -c $(LOCK) uv && \
		$(BIN)/uv pip install --python $(BIN)/python --no-deps --torch-backend cpu '$(TORCH)'; }
	@echo "  2 of 2: ofakind and the rest, which takes a few minutes and prints nothing"
	@$(PIP) install -q -c $(LOCK) -e '.[$(EXTRAS)]'
	@$(BIN)/python -m compileall -q src
	@touch $@

demo: setup
	@$(BIN)/ofakind demo

serve: setup
	@$(BIN)/ofakind serve $(ARGS)

test: setup browser
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The report and the review widget are tested in a real Chromium.
browser: setup
	@if command -v chromium || command -v chromium-browser || command -v google-chrome; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get; then apt-get update -qq && apt-get install -y -qq chromium; \
	else $(BIN)/playwright install chromium; fi

lab: setup
	$(BIN)/jupyter lab notebooks

notebooks: setup
	$(BIN)/python notebooks/run.py $(ARGS)

# Pins whatever .venv holds now.
lock:
	$(PIP) install -q uv
	{ echo '# The versions that `make setup` installs. `make lock` writes this file.'; \
	  $(PIP) freeze --exclude-editable | sed 's/+cpu$$//'; } > $(LOCK)
