# A thin layer over the CMake presets. `make help` lists the targets.

PRESET ?= release
export FERRY_BUILD_DIR := $(if $(filter release,$(PRESET)),build,build-$(PRESET))
export PATH := $(CURDIR)/.deps/llvm/bin:$(CURDIR)/.deps/cuda/bin:$(CURDIR)/.deps/venv/bin:$(PATH)

# clang comes with either source of LLVM. CC=gcc CXX=g++ works too, from version 12.
ifeq ($(origin CXX),default)
export CXX := clang++
endif
ifeq ($(origin CC),default)
export CC := clang
endif

BUILD := $(FERRY_BUILD_DIR)
PYTHON := .deps/venv/bin/python
JOBS ?= $(shell nproc)
CORPUS ?= kernels
SELECTION = --corpus '$(CORPUS)' --filter '$(value FILTER)'

.PHONY: all deps demo test test-threads test-triton triton-deps wheel test-wheel corpus launches differential mutants fuzz fuzz-parser bench bench-growth bench-run bench-checks bench-exec bench-calls bench-triton bench-tools hot-functions hardware hardware-files lint clean help

all: deps ## Build build/bin/ferry, the library and the Python package (PRESET=sanitize: with ASan and UBSan, in build-sanitize/)
	@test -f $(BUILD)/build.ninja || cmake --preset $(PRESET) >&2
	@cmake --build --preset $(PRESET) --parallel $(JOBS) >&2

deps: ## Install whatever is missing
	@scripts/setup.sh >&2

demo: all ## Compile examples/tma_scale.ll, show its PTX, assemble it, run it and check the result
	$(BUILD)/bin/ferry compile -mcpu=sm_90a examples/tma_scale.ll -o $(BUILD)/tma_scale.ptx
	@cat $(BUILD)/tma_scale.ptx
	ptxas -arch=sm_90a $(BUILD)/tma_scale.ptx -o $(BUILD)/tma_scale.cubin
	$(PYTHON) examples/check_tma_scale.py $(BUILD)/bin/ferry $(BUILD)/tma_scale.ptx

# Only the release build has the Python package.
PYTEST_FLAGS = $(if $(filter release,$(PRESET)),,--ignore=tests/python/package)

# Both suites run even if the first fails.
test: bench-tools ## Run the tests
	@cmake --build --preset $(PRESET) --parallel $(JOBS) --target test-tools >&2
	@rm -f $(BUILD)/lit.xml $(BUILD)/pytest.xml
	@.deps/venv/bin/lit -sv -j$(JOBS) --xunit-xml-output=$(BUILD)/lit.xml tests/lit; lit=$$?; \
	$(PYTHON) -m pytest -q -n$(JOBS) --junit-xml=$(BUILD)/pytest.xml $(PYTEST_FLAGS); pytest=$$?; \
	$(PYTHON) -m harness.totals $(BUILD)/lit.xml $(BUILD)/pytest.xml && test $$lit$$pytest = 00

WHEEL_PYTHON ?= $(PYTHON)
wheel: all ## Build the Python package's wheel in dist/ (WHEEL_PYTHON=python3.12 for another Python)
	@$(WHEEL_PYTHON) -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist \
	  --config-settings 'cmake.define.FERRY_BUILD=$(CURDIR)/$(BUILD)' .
	@ls -t dist/*.whl | head -1

test-wheel: wheel ## Install that wheel in a new environment outside the checkout, and use it there
	@$(WHEEL_PYTHON) -m harness.check_wheel $$(ls -t dist/*.whl | head -1)

corpus: all ## Check that every module compiles and that ptxas accepts it (CORPUS=DIR, FILTER=REGEX)
	@$(PYTHON) -m harness.check_corpus $(SELECTION)

launches: all ## Check every launch in the simulator, from ferry's PTX and llc's (CORPUS=DIR, FILTER=REGEX)
	@$(PYTHON) -m harness.check_launches $(SELECTION)

differential: all ## Run 20,000 random kernels from ferry's PTX, from llc's and on the host (DIFFERENTIAL_FLAGS=--help)
	@$(PYTHON) -m harness.differential $(DIFFERENTIAL_FLAGS)

mutants: all ## Break one wait, fence, count or parity at a time, and count what the checks find (CORPUS=DIR, MUTANTS_FLAGS=--help)
	@$(PYTHON) -m harness.mutants $(SELECTION) $(MUTANTS_FLAGS)

triton-deps: all
	@scripts/setup_triton.sh >&2

# TRITON=oldest puts Triton 3.6 before the newest.
triton_python = PYTHONPATH=$(CURDIR)/python$(if $(filter oldest,$1),:$(CURDIR)/.deps/triton/oldest) \
                TRITON_CACHE_DIR=$(CURDIR)/$(BUILD)/triton-cache .deps/triton/venv/bin/python

test-triton: triton-deps ## Test ferry.triton with the oldest and the newest Triton (installs 6 GB)
	$(call triton_python,oldest) -m pytest -q -n$(JOBS) tests/triton_plugin
	$(call triton_python,newest) -m pytest -q -n$(JOBS) tests/triton_plugin

bench-triton: triton-deps ## Time Triton's compilation with and without ferry (TRITON=oldest, FILTER=REGEX)
	@$(call triton_python,$(TRITON)) -m bench.triton_stage --filter '$(value FILTER)' $(BENCH_FLAGS)

test-threads: deps ## Run the C library's threads under ThreadSanitizer
	@cmake --preset threads >&2 && cmake --build build-threads --parallel $(JOBS) --target library-tests >&2
	TSAN_OPTIONS=suppressions=tests/library/tsan.supp build-threads/bin/library-tests --gtest_filter='Threads.*:Launch.*'

fuzz: all ## Compile 10,000 random modules (CORPUS=DIR, FUZZ_FLAGS=--help)
	@$(PYTHON) -m harness.fuzz --corpus '$(CORPUS)' $(FUZZ_FLAGS)

FUZZ_SECONDS ?= 3600
fuzz-parser: deps ## Run libFuzzer on the PTX parser for an hour (FUZZ_SECONDS=N)
	@cmake --preset fuzz >&2 && cmake --build build-fuzz --parallel $(JOBS) --target fuzz-parser >&2
	@mkdir -p build-fuzz/inputs
	build-fuzz/bin/fuzz-parser -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=60 -artifact_prefix=build-fuzz/ \
	  build-fuzz/inputs tests/lit/parse tests/lit/run tests/tools/seeds

bench: bench-tools ## Compare with llc (CORPUS=DIR, FILTER=REGEX, BENCH_FLAGS=--quick, --quality or --summary)
	@$(PYTHON) -m bench $(SELECTION) $(BENCH_FLAGS)

bench-growth: bench-tools ## Time ferry and llc on modules that grow 10 and 100 times (FILTER=REGEX)
	@$(PYTHON) -m bench --growth --filter '$(value FILTER)' $(BENCH_FLAGS)

bench-run: all ## Time the simulator (BENCH_FLAGS=--triton-python=PYTHON adds Triton's interpreter)
	@$(PYTHON) -m bench.simulator $(BENCH_FLAGS)

bench-checks: bench-tools ## Time the simulator with its checks and without (CORPUS=DIR, FILTER=REGEX)
	@$(PYTHON) -m bench.simulator.checks $(SELECTION) $(BENCH_FLAGS)

bench-calls: bench-tools ## Time one compile and one launch through C, through Python and through the command
	@PYTHONPATH=python $(PYTHON) -m bench.calls $(BENCH_FLAGS)

bench-exec: bench-tools ## Time `ferry exec`: its start-up, a launch, and a program (BENCH_FLAGS='PROGRAM [ARGUMENT...]')
	@$(PYTHON) -m bench.simulator.programs $(BENCH_FLAGS)

hot-functions: all ## Remake the list of functions that the linker keeps together; needs Valgrind
	@$(PYTHON) -m bench.hot_functions

bench-tools: all
	@cmake --build --preset $(PRESET) --parallel $(JOBS) --target bench-tools >&2

hardware-files: all ## Compile a corpus with ferry and llc into build-hardware/, to take to a GPU (CORPUS=DIR)
	@$(PYTHON) -m hardware prepare --corpus '$(CORPUS)' build-hardware
	@$(PYTHON) -m hardware simulate build-hardware

# Prebuilt files are taken as they are only where ferry has not been built, and only if no other corpus is asked for.
PREBUILT = $(and $(wildcard build-hardware/launches.json),$(if $(wildcard $(BUILD)/build.ninja),,yes),\
                 $(filter file,$(origin CORPUS)))

hardware: $(if $(PREBUILT),,hardware-files) ## Check launches and the simulator on a GPU (CORPUS=DIR, FILTER=REGEX, RECORD=1)
	@python3 -m hardware run --filter '$(value FILTER)' build-hardware; checked=$$?; test $$checked != 2 && \
	python3 -m hardware compare --filter '$(value FILTER)' $(if $(RECORD),--record tests/gpu_answers) build-hardware && \
	test $$checked = 0

lint: all ## Run clang-format, clang-tidy, ruff and mypy (FILES=... for some files or folders only)
	@scripts/lint.sh $(FILES)

clean: ## Remove the build folders, but not .deps
	rm -rf build build-* dist python/ferry/*.so

help: ## List the targets
	@sed -nE 's/^([a-z-]+):.*## (.*)/make \1\t\2/p' Makefile | expand -t 24
