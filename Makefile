# The front door. Each target installs what it needs (see tools/setup); CMake does the building.

PREFIX ?= /usr/local
WERROR ?= OFF
FUZZ_SECONDS ?= 20

PYTHON := build/venv/bin/python
CTEST := ctest --output-on-failure --no-tests=error --parallel $(shell nproc) --test-dir
TESTS := -DSHORTHAUL_TESTS=ON
LIBRARY_ONLY := -DSHORTHAUL_COMMAND=OFF
ASAN := -DSHORTHAUL_SANITIZE=address,undefined
FUZZERS := -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DSHORTHAUL_FUZZERS=ON
BENCHMARKS := -DSHORTHAUL_BENCHMARKS=ON \
	-DBLOSC2_ROOT="$$($(PYTHON) -c 'import blosc2; print(blosc2.__path__[0])')"

# $(call configure,FOLDER,OPTIONS) and $(call compile,FOLDER,OPTIONS)
configure = cmake -S . -B $1 -G Ninja --log-level=WARNING -DSHORTHAUL_WERROR=$(WERROR) $2
compile = $(configure) && cmake --build $1

.PHONY: all install python demo test test-aarch64 test-asan test-tsan gpu-check fuzz lint bench clean
# Targets share the package manager and the build tree; Ninja supplies the parallelism.
.NOTPARALLEL:

all:
	tools/setup build files mpi
	$(call compile,build)

install: all
	cmake --install build --prefix $(PREFIX)

python:
	tools/setup build files mpi python
	$(PYTHON) -m pip install --quiet --disable-pip-version-check --no-build-isolation --no-deps \
		--config-settings build-dir=build/wheel .

demo: all build/fields
	tools/demo build build/fields/etopo5.npy

test: build/fields python
	tools/setup build files mpi python test gpu clients
	$(call compile,build,$(TESTS))
	$(CTEST) build
	$(MAKE) test-aarch64
	$(PYTHON) -m pytest

test-aarch64:
	tools/setup build aarch64
	$(call compile,build/aarch64,$(TESTS) $(LIBRARY_ONLY) --toolchain cmake/aarch64.cmake)
	$(CTEST) build/aarch64

test-asan: build/fields
	tools/setup build files mpi python test gpu
	$(call compile,build/asan,$(TESTS) $(ASAN) -DSHORTHAUL_TEST_DEVICES=emulator)
	$(CTEST) build/asan
	SHORTHAUL_BUILD=build/asan $(PYTHON) -m pytest tests/cli tests/mpi

test-tsan:
	tools/setup build test
	$(call compile,build/tsan,$(TESTS) $(LIBRARY_ONLY) -DSHORTHAUL_SANITIZE=thread)
	$(CTEST) build/tsan

# The one target that installs nothing: a machine with a card often has no network.
gpu-check:
	tools/gpu-check $(DEVICE)

fuzz:
	tools/setup build gpu lint
	$(call compile,build/fuzz,$(FUZZERS) $(LIBRARY_ONLY) $(ASAN))
	tools/fuzz build/fuzz $(FUZZ_SECONDS)

lint:
	tools/setup build files mpi python test gpu clients bench lint
	$(call configure,build/lint,$(TESTS) $(FUZZERS) $(BENCHMARKS) -DSHORTHAUL_PYTHON=ON)
	tools/lint build/lint

bench: build/fields python
	tools/setup build files mpi python test gpu clients bench
	$(call compile,build,$(BENCHMARKS))
	build/bin/bench-codec build/fields
	$(MAKE) gpu-check
	$(PYTHON) bench/files.py build/bin/shorthaul build/fields/etopo5.npy
	$(PYTHON) bench/python/calls.py build build/fields/etopo5.npy
	$(PYTHON) bench/python/peers.py build/fields
	$(PYTHON) bench/python/filters.py build/fields
	$(PYTHON) bench/python/regions.py build/fields
	$(PYTHON) bench/mpi/lammps.py build

build/fields:
	tools/setup python fields
	$(PYTHON) tools/fields.py $@.partial
	mv $@.partial $@

clean:
	rm -rf build
