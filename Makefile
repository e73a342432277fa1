# The everyday commands. CMake does the building; docs/testing.md describes the rest.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZERS ?= wgsl glsl spirv assembly options
KRAIT_CHECKERS ?= $(CURDIR)/.checkers
export KRAIT_CHECKERS
MAKEFLAGS += --no-print-directory

# $(call compile,FOLDER,MORE CMAKE FLAGS)
compile = cmake -S . -B $(1) --log-level=WARNING $(2) $(CMAKE_FLAGS) \
	&& cmake --build $(1) --parallel $(JOBS)

.PHONY: all install dist wasm playground setup test-programs test test-packages coverage fuzz conformance bench lint clean

all:
	$(call compile,$(BUILD))

install:
	$(call compile,$(BUILD),-DCMAKE_INSTALL_PREFIX="$(abspath $(PREFIX))")
	cmake --install $(BUILD)

# The source archive holds what is committed.
dist:
	$(call compile,$(BUILD))
	cd $(BUILD) && cpack -B dist && rm -rf dist/_CPack_Packages
	name=krait-$$($(BUILD)/krait --version) && tools/amalgamate.py $(BUILD)/dist \
		&& git archive --prefix=$$name/ --output=$(BUILD)/dist/$$name.tar.gz HEAD

wasm:
	$(call compile,$(BUILD)/wasm,--toolchain js/wasm/toolchain.cmake -DCMAKE_BUILD_TYPE=Release)
	mkdir -p js/dist && cp $(BUILD)/wasm/*.wasm js/dist

playground: wasm
	cd playground && npm ci --silent && npm run --silent build

setup:
	tools/setup

test-programs: setup
	$(call compile,$(BUILD),-DKRAIT_TESTS=ON)

test: test-programs
	KRAIT_BUILD=$(BUILD) "$(KRAIT_CHECKERS)/venv/bin/python" -m pytest -m "not rebuilds" $(ARGS)

test-packages: test-programs playground
	KRAIT_BUILD=$(BUILD) node --test --test-concurrency=1 tests/js/*.test.js
	KRAIT_BUILD=$(BUILD) "$(KRAIT_CHECKERS)/venv/bin/python" -m pytest tests/packaging $(ARGS)

# Counts lines only, so the tests of the build itself are left out. gcov would trip over what a
# removed source has left behind, and longjmp gives it negative counts of returns.
coverage:
	rm -rf $(BUILD)/coverage
	$(MAKE) test-programs BUILD=$(BUILD)/coverage \
		CMAKE_FLAGS="-DCMAKE_C_COMPILER=gcc -DKRAIT_DEVELOP=ON \
			-DCMAKE_C_FLAGS_DEBUG='--coverage -fprofile-update=atomic'"
	KRAIT_BUILD=$(BUILD)/coverage "$(KRAIT_CHECKERS)/venv/bin/python" -m pytest --write-only \
		-m "not second_build" --ignore tests/test_linking.py $(ARGS)
	"$(KRAIT_CHECKERS)/venv/bin/gcovr" $(BUILD)/coverage --filter src/ --merge-lines \
		--gcov-ignore-parse-errors negative_hits.warn \
		--txt $(BUILD)/coverage/lines.txt --print-summary --fail-under-line 95

fuzz: test-programs
	$(call compile,$(BUILD)/fuzz,-DCMAKE_C_COMPILER=clang-19 -DCMAKE_C_FLAGS_RELEASE=-O1 -DKRAIT_FUZZ=ON)
	KRAIT_BUILD=$(BUILD) PYTHONPATH=tests "$(KRAIT_CHECKERS)/venv/bin/python" -m fuzz.seed $(BUILD)/fuzz/corpus
	cd $(BUILD)/fuzz && for name in $(FUZZERS); do \
		./fuzz-$$name -timeout=10 -max_total_time=60 $(ARGS) corpus/$$name || exit; done

conformance: test-programs
	tests/run --build $(BUILD) --corpora $(ARGS)

bench:
	$(call compile,$(BUILD),-DKRAIT_TESTS=ON -DKRAIT_BENCH=ON)
	bench/run --build $(BUILD) $(ARGS)

lint:
	tools/setup --lint
	tools/lint

clean:
	rm -rf $(BUILD)
