"""The examples build against the moved installation, in each way that the manual gives."""

import re

import pytest
from programs import attempt, output_of


def check_report(text):
    ratio, error = map(float, re.fullmatch(r"ratio (.+), largest error (.+)\n", text).groups())
    assert ratio > 4
    assert 0 < error <= 1e-3


@pytest.mark.parametrize(
    ("language", "static_program"),
    [("c", "round_trip_static"), ("fortran", "round_trip_from_source")],
)
def test_find_package(root, prefix, tmp_path, language, static_program):
    source = root / "examples" / language
    output_of("cmake", "-S", source, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", tmp_path)
    check_report(output_of(tmp_path / "round_trip"))
    check_report(output_of(tmp_path / static_program))
    assert str(prefix) in output_of("ldd", tmp_path / "round_trip")
    assert "libshorthaul" not in output_of("ldd", tmp_path / static_program)


@pytest.mark.parametrize("wanted", ["0.0", "99", "COMPONENTS Cobol"])
def test_find_package_refuses_what_it_is_not(prefix, tmp_path, wanted):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\nproject(User C)\n"
        f"find_package(Shorthaul {wanted} REQUIRED)\n"
    )
    done = attempt("cmake", ".", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    assert done.returncode != 0
    assert "cmake/Shorthaul/ShorthaulConfig.cmake" in done.stderr


@pytest.mark.parametrize(
    ("compiler", "source", "query"),
    [
        ("cc -std=c99", "c/round_trip.c", "shorthaul"),
        ("cc -static", "c/round_trip.c", "--static shorthaul"),
        ("gfortran", "fortran/round_trip.f90", "shorthaul-fortran"),
    ],
)
def test_pkg_config(root, libraries, pkg_config, tmp_path, compiler, source, query):
    flags = pkg_config("--cflags", "--libs", *query.split())
    output_of(*compiler.split(), root / "examples" / source, *flags, "-lm", cwd=tmp_path)
    check_report(output_of(tmp_path / "a.out", LD_LIBRARY_PATH=libraries))
