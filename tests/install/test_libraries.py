"""The installed libraries and headers, and the command, away from the build tree."""

import re
from pathlib import Path

import pytest
from programs import output_of

STRICT = ["-Wall", "-Wextra", "-pedantic-errors", "-Werror"]


def global_names(library, *options):
    table = output_of("nm", "--defined-only", "--extern-only", "--portability", *options, library)
    return {line.split()[0] for line in table.splitlines() if line and not line.endswith(":")}


def test_the_shared_library_exports_its_interface_and_no_more(libraries, public_functions):
    exported = global_names(libraries / "libshorthaul.so", "--dynamic")
    assert {name for name in exported if not name.startswith("haul_fortran_")} == public_functions
    assert all(name.startswith("haul_") for name in exported)


def test_the_static_library_defines_only_haul_names(libraries, public_functions):
    defined = global_names(libraries / "libshorthaul.a")
    assert defined >= public_functions
    assert {name for name in defined if not name.startswith("haul_")} == set()


def test_versions_agree(prefix, libraries, pkg_config):
    version = output_of(prefix / "bin/shorthaul", "--version").split()[1]
    library = libraries / "libshorthaul.so"
    soname = f"libshorthaul.so.{version.rpartition('.')[0]}"
    assert pkg_config("--modversion", "shorthaul") == [version]
    assert f"[{soname}]" in output_of("readelf", "--dynamic", library)
    assert library.resolve() == (libraries / soname).resolve()
    assert library.resolve().name == f"libshorthaul.so.{version}"


def test_the_shared_library_needs_only_the_c_library(libraries):
    section = output_of("readelf", "--dynamic", libraries / "libshorthaul.so")
    needed = set(re.findall(r"NEEDED.*\[(?:lib)?([a-z0-9]+)", section))
    assert {"c"} <= needed <= {"c", "m", "dl", "pthread", "ld"}


@pytest.mark.parametrize(("language", "standard"), [("c", "c99"), ("c++", "c++11")])
def test_each_header_compiles_alone(prefix, headers, tmp_path, language, standard):
    sources = [tmp_path / header.stem for header in headers]
    for source in sources:
        source.write_text(f"#include <shorthaul/{source.name}.h>\n")
    options = [f"-std={standard}", *STRICT, "-fsyntax-only", f"-I{prefix}/include"]
    assert output_of("gcc", *options, "-x", language, *sources) == ""


def test_cxx_links_every_function(headers, public_functions, pkg_config, libraries, tmp_path):
    lines = [f"#include <shorthaul/{header.name}>" for header in headers]
    lines += [f"auto *use_{name} = {name};" for name in public_functions]
    lines += ["#include <cstdio>", "int main() { std::puts(haul_type_name(HAUL_F32)); }"]
    (tmp_path / "main.cpp").write_text("\n".join(lines))
    output_of("g++", "main.cpp", *pkg_config("--cflags", "--libs", "shorthaul"), cwd=tmp_path)
    assert output_of(tmp_path / "a.out", LD_LIBRARY_PATH=libraries) == "f32\n"


def test_no_file_names_the_build_tree_or_the_first_prefix(prefix, build):
    # Debugging information names the build tree by design, so binaries answer for their run paths.
    for path in filter(lambda path: path.is_file() and path.suffix != ".a", prefix.rglob("*")):
        content = path.read_bytes()
        if content.startswith(b"\x7fELF"):
            content = output_of("readelf", "--dynamic", path).encode()
        assert bytes(build) not in content, path
        assert bytes(prefix.parent) not in content, path


def test_run_preloads_from_the_moved_prefix(prefix, libraries):
    maps = output_of(prefix / "bin/shorthaul", "run", "cat", "/proc/self/maps")
    assert f"{libraries}/shorthaul/libshorthaul-preload.so" in maps


def test_the_plugin_path_is_in_the_moved_prefix(prefix, libraries):
    folder = Path(output_of(prefix / "bin/shorthaul", "--plugin-path").rstrip("\n"))
    assert (folder / "libh5shorthaul.so").samefile(libraries / "shorthaul/hdf5/libh5shorthaul.so")
