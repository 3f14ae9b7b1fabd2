# Every target sets up what it needs in .venv. `make help` lists them.
PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/.ready
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q
ON_EACH_CORE := -n auto --maxprocesses 4
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: book test serve lab refresh pdf slides lint test-thorough test-browser test-release bench lock clean help

book: $(READY) ## Execute the chapters and build the site in _build/html
	$(BIN)/jupyter-book build . -W -n --keep-going

test: $(READY) ## Run the unit tests, the doctests, the notebooks and the checks of the book
	$(PYTEST) $(ON_EACH_CORE) -m "not thorough" --nbval-replay

test-thorough: $(READY) ## Run the slow checks of the book, such as errors planted in every step
	$(PYTEST) $(ON_EACH_CORE) -m thorough tests/book tests/homework

serve: _build/html/index.html ## Show the site on this machine, building it if it is missing
	@echo "Open http://127.0.0.1:$(PORT)/"
	$(PYTHON) -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

lab: $(READY) ## Open the chapters in JupyterLab
	$(BIN)/jupyter lab --ip 127.0.0.1 chapters

refresh: $(READY) ## Execute the notebooks and store their text outputs (ONLY="05 06" for some)
	$(BIN)/python -m tools.refresh $(ONLY)

pdf: $(READY) ## Build the PDF in _build/latex; the next `make book` offers it for download
	$(BIN)/python -m tools.pdf

slides: $(READY) ## Build a deck for each chapter in _build/slides (ONLY="05 06" for some)
	$(BIN)/python -m tools.slides $(ONLY)

lint: $(READY) ## Run ruff on all code and mypy on the source
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# `make -o book test-browser` tests the site that is already built.
test-browser: book ## Run the site in Chromium
	$(BIN)/python -m tools.browser_runtime
	$(PYTEST) -n 2 tests/browser

test-release: book ## Install the wheel and run the downloads in empty environments
	$(PYTEST) -n 4 --no-loadscope-reorder tests/release

bench: $(READY) ## Time bayeslib beside scikit-learn
	$(BIN)/python -m tools.benchmark

lock: $(READY) ## Rewrite requirements.txt from pyproject.toml (UPGRADE=1 for the newest versions)
	echo "-e ." | $(BIN)/uv pip compile - --group book --group test --universal --quiet \
		--python-version 3.11 --prerelease disallow --no-annotate --custom-compile-command "make lock" \
		$(if $(UPGRADE),--upgrade) --output-file requirements.txt

clean: ## Remove what was built
	rm -rf _build

help: ## List these targets
	@grep -h '^[a-z-]*:.*##' Makefile | sed 's/:.*## /:/' | awk -F: '{printf "%-14s%s\n", $$1, $$2}'

_build/html/index.html:
	$(MAKE) book

# uv installs in seconds what takes pip over a minute. It comes from pip, at its locked version.
$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"The book needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "$$(grep '^uv==' requirements.txt)"
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r requirements.txt
	touch $@
