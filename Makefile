# `make demo` and `make test` each install all that they need, in .venv.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
DEBIAN := aapt apertium apertium-eng-spa asciidoctor chromium gettext po4a procps qt6-l10n-tools \
	wordnet-base wordnet-sense-index

export QTLEAP_CACHE ?= $(CURDIR)/.venv/cache

.PHONY: demo test lint system

demo: .venv/.neural
	$(BIN)/python examples/demo.py

test: lint system
	$(BIN)/qtleap download en de
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/.all
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Where these cannot be installed, the tests that need them say so: they skip, or under CI fail.
system:
	@dpkg -s $(DEBIAN) > /dev/null 2>&1 || { \
	  as_root=$$([ "$$(id -u)" = 0 ] || echo sudo -n); \
	  $$as_root apt-get update -qq && \
	  $$as_root env DEBIAN_FRONTEND=noninteractive \
	    apt-get install -y -qq --no-install-recommends $(DEBIAN) > /dev/null; \
	} || echo "could not install: $(DEBIAN)"

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.neural: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[neural]'
	touch $@

.venv/.all: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[all,dev]'
	touch $@
