# The front door. Each target installs what it needs (see tools/setup); CMake does the building.

PREFIX ?= /usr/local
PYTHON := build/venv/bin/python
CONFIGURE := cmake -S . -G Ninja --log-level=WARNING

.PHONY: all install test clean

all:
	tools/setup build mpi
	$(CONFIGURE) -B build
	cmake --build build

install: all
	cmake --install build --prefix $(PREFIX)

test:
	tools/setup build mpi python test
	$(CONFIGURE) -B build -DSHORTHAUL_TESTS=ON
	cmake --build build
	ctest --test-dir build --output-on-failure --parallel $$(nproc)
	$(PYTHON) -m pytest

clean:
	rm -rf build
