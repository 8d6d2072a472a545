PYTHON ?= python3
JOBS ?= 2
OTHER_PYTHON ?= 3.13
# Version 1.1.0
PREVIOUS_RELEASE := 06d3de1
PLATFORMS := x86_64-apple-darwin aarch64-apple-darwin x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu

# Use the uv on PATH if it works (a version manager's shim may not), or else get our own.
LOCAL_UV := .tools/bin/uv
UV := $(shell uv --version >/dev/null 2>&1 && echo uv || echo $(LOCAL_UV))
NEEDS_UV := $(filter $(LOCAL_UV),$(UV))

BIN := .venv/bin
export UV_PROJECT_ENVIRONMENT := .venv
unexport VIRTUAL_ENV
# --inexact, so that no target removes what another installed.
SYNC := $(UV) sync --frozen --inexact --extra postgres

.DEFAULT_GOAL := help
.PHONY: help run test lint format frontend openapi messages chaos fuzz fuzz-files bench test-bus test-deploy test-image test-frontend test-verdicts test-upgrade previous-release check-wheels dev-tools

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-17s %s\n", $$1, $$2 }' Makefile

# Not through `uv run`, so that the service itself gets Ctrl-C and SIGTERM, once.
run: $(NEEDS_UV) ## Start the service; options go in ARGS, as in ARGS="--port 9000"
	@$(SYNC) --no-dev
	@exec $(BIN)/bobing serve $(ARGS)

test: dev-tools ## Run the tests, on a real Postgres
	$(BIN)/pytest -n $(JOBS) --dist loadfile $(ARGS)

test-bus: dev-tools ## Test BOBING_BUS_URL; needs valkey-server or redis-server
	$(BIN)/pytest -n $(JOBS) --dist loadfile tests/bus $(ARGS)

test-deploy: dev-tools ## Test the files in deploy/; needs nginx, caddy, prometheus and systemd
	$(BIN)/pytest tests/deploy $(ARGS)

test-image: dev-tools ## Build the image and play in it; needs Docker, or root, buildah and mmdebstrap
	$(BIN)/pytest tests/image $(ARGS)

# Unicode tables differ between Pythons, and a verdict on a log must not.
test-verdicts: $(NEEDS_UV) ## Verify the released logs on another Python; name it in OTHER_PYTHON
	UV_PROJECT_ENVIRONMENT=.tools/other-python $(UV) run --frozen --python $(OTHER_PYTHON) \
		pytest tests/released/test_recorded_logs.py

test-upgrade: dev-tools previous-release ## Run the previous release beside this one
	$(BIN)/pytest tests/upgrade $(ARGS)

previous-release: $(NEEDS_UV) ## Install the previous release in .tools/previous; needs git and the history
	git cat-file -e $(PREVIOUS_RELEASE) || git fetch --unshallow
	rm -rf .tools/previous && mkdir -p .tools/previous
	git archive $(PREVIOUS_RELEASE) | tar -x -C .tools/previous
	$(UV) sync --quiet --frozen --no-dev --compile-bytecode --project .tools/previous

lint: dev-tools check-wheels ## Check style, types, the direction of imports and the lock file
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(UV) lock --check

# A dependency without a wheel would make `make run` or `make test` need a compiler.
check-wheels: $(NEEDS_UV)
	@for platform in $(PLATFORMS); do \
		$(SYNC) --quiet --dry-run --no-build --no-install-project --python-platform $$platform \
			|| { echo "uv.lock lacks a wheel for $$platform." >&2; exit 1; }; \
	done

format: dev-tools ## Format the code and fix what ruff can
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

openapi: dev-tools ## Write the documents in openapi/ from the code
	$(BIN)/python -m scripts.openapi

messages: dev-tools ## Update the translations' catalogues; ARGS=fil starts one for a new language
	$(BIN)/python -m scripts.messages $(ARGS)

chaos: dev-tools ## Play games while servers and the database are killed
	@$(SYNC) --group chaos
	$(BIN)/python -m tests.chaos $(ARGS)

fuzz: dev-tools ## Send generated requests to a local server
	$(BIN)/python -m tests.fuzz $(ARGS)

fuzz-files: dev-tools ## Feed damaged exports, rosters and dice to their readers
	$(BIN)/python -m tests.fuzz_files $(ARGS)

bench: $(NEEDS_UV) ## Run the benchmarks
	@$(SYNC) --group bench
	$(BIN)/python -m bench $(ARGS)

frontend: ## Build the page and the client library into api/web/static; needs Node
	cd frontend && npm ci && npm run build

test-frontend: $(NEEDS_UV) ## Test the page, the library and the examples (docs/page.md lists what it needs)
	@$(SYNC) --group browser
	cd frontend && npm ci && npm run check
	$(BIN)/pytest tests/frontend $(ARGS)

# The tests start dozens of servers, and some machines never keep bytecode by themselves.
dev-tools: $(NEEDS_UV)
	@$(SYNC) --compile-bytecode

$(LOCAL_UV):
	@$(PYTHON) scripts/get_uv.py .tools
