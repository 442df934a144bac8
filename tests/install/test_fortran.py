"""The Fortran module, compiled from its installed source with run-time checks."""

import json
import re

import numpy as np
import pytest
from programs import attempt, output_of

HDF5_PARAMETERS = """
#include <shorthaul/hdf5.h>
#include <stdio.h>
int main(void) {
    struct haul_settings settings =
        {.mode = HAUL_ABSOLUTE, .bound = 0.25, .fill_count = 1, .fills = {-999}};
    unsigned words[HAUL_HDF5_MAX_PARAMETERS];
    size_t count;
    haul_hdf5_parameters(&settings, words, &count, NULL);
    printf("%d", HAUL_HDF5_FILTER);
    for (size_t i = 0; i < count; i++) printf(" %d", (int)words[i]);
}
"""


@pytest.fixture(scope="module")
def source(prefix):
    return prefix / "share/shorthaul/shorthaul.f90"


@pytest.fixture(scope="module")
def flags(pkg_config, libraries):
    return [*pkg_config("--cflags", "--libs", "shorthaul"), f"-Wl,-rpath,{libraries}"]


@pytest.fixture(scope="module")
def cases(root, source, flags, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fortran")
    options = ["-std=f2018", "-Wall", "-Werror", "-fcheck=all,no-array-temps"]
    output_of("gfortran", *options, source, root / "tests/install/cases.f90", *flags, cwd=folder)
    return folder / "a.out"


@pytest.mark.parametrize(
    "name", ["exact", "bounds", "modes", "fill", "ranks", "sections", "failures"]
)
def test_case(cases, name):
    assert output_of(cases, name) == "passed\n"


def test_a_failure_without_stat_stops_the_program(cases):
    done = attempt(cases, "without_stat")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search(r"shorthaul: .*bound", done.stderr)


def test_hdf5_parameters_are_those_of_c(cases, flags, tmp_path):
    (tmp_path / "main.c").write_text(HDF5_PARAMETERS)
    output_of("cc", "main.c", *flags, cwd=tmp_path)
    assert output_of(cases, "hdf5") == output_of(tmp_path / "a.out") + "\npassed\n"


@pytest.mark.parametrize(("order", "dtype"), [("F", "<f8"), ("C", "<f8"), ("C", ">f8")])
def test_streams_pass_to_and_from_the_command(prefix, cases, tmp_path, order, dtype):
    command = prefix / "bin/shorthaul"
    matrix = np.arange(60000).reshape(200, 300).astype(dtype, order=order)
    np.save(tmp_path / "in.npy", matrix)
    output_of(command, "compress", "in.npy", "-o", "in.haul", "--lossless", cwd=tmp_path)
    output_of(cases, "files", cwd=tmp_path)
    output_of(command, "decompress", "out.haul", "-o", "out.npy", cwd=tmp_path)
    assert np.array_equal(np.load(tmp_path / "out.npy"), matrix if order == "F" else matrix.T)
    info = json.loads(output_of(command, "info", "out.haul", "--json", cwd=tmp_path))
    assert (info["preset"], info["tile_shape"]) == ("small", [1, 50, 100])


def test_a_stream_of_integers_is_refused(prefix, cases, tmp_path):
    np.save(tmp_path / "in.npy", np.zeros((3, 4), "i8"))
    command = prefix / "bin/shorthaul"
    output_of(command, "compress", "in.npy", "-o", "in.haul", "--lossless", cwd=tmp_path)
    assert "holds i64, not real32 or real64" in attempt(cases, "files", cwd=tmp_path).stderr


def layout_assertions(source, folder):
    """C assertions that each derived type, as gfortran lays it out, is the struct of its name."""
    prototypes = output_of("gfortran", "-fsyntax-only", "-fc-prototypes", source, cwd=folder)
    structs = re.findall(r"typedef struct (haul_\w+) \{(.*?)\}", prototypes, re.DOTALL)
    assert len(structs) == source.read_text().count("type, bind(c)")
    for name, body in structs:
        mirror = f"mirror_{name}"
        yield f"struct {mirror} {{{body}}};"
        yield f"SAME(sizeof(struct {name}), sizeof(struct {mirror}));"
        for field in re.findall(r"(\w+)(?:\[\d+\])?;", body):
            yield f"SAME(offsetof(struct {name}, {field}), offsetof(struct {mirror}, {field}));"
            yield f"SAME(sizeof(MEMBER({name}, {field})), sizeof(MEMBER({mirror}, {field})));"


def test_types_and_constants_match_c(root, prefix, source, tmp_path):
    constants = dict(re.findall(r"\b(haul_\w+) = (\d+)", source.read_text()))
    statuses = re.findall(r"\n    (HAUL_\w+)", (prefix / "include/shorthaul/base.h").read_text())
    assert {status.lower() for status in statuses} <= set(constants)
    lines = [
        f'#include "{root}/bindings/fortran/shim.h"',
        "#define SAME(a, b) _Static_assert((a) == (b), #a)",
        "#define MEMBER(type, field) ((struct type *)0)->field",
        *(f"SAME({name.upper()}, {value});" for name, value in constants.items()),
        *layout_assertions(source, tmp_path),
    ]
    (tmp_path / "mirror.c").write_text("\n".join(lines))
    done = attempt("cc", "-fsyntax-only", f"-I{prefix}/include", tmp_path / "mirror.c")
    assert (done.returncode, done.stderr) == (0, "")
