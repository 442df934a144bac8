"""The manual pages cover what --help and the headers offer."""

import re

import pytest
from programs import attempt, output_of


@pytest.fixture(scope="module")
def helps(prefix):
    """Each --help, by the name of its page."""
    program = prefix / "bin/shorthaul"
    main = output_of(program, "--help")
    section = main.partition("Commands:\n")[2].partition("\n\n")[0]
    names = [line.split()[0] for line in section.splitlines()]
    assert "compress" in names
    return {"shorthaul": main} | {
        f"shorthaul-{name}": output_of(program, name, "--help") for name in names
    }


def read_page(prefix, name, section):
    source = (prefix / f"share/man/man{section}/{name}.{section}").read_text()
    return re.sub(r"\\f[BIRP]", "", source).replace("\\-", "-")


def options_in(text):
    return set(re.findall(r"(?<![\w-])(--[a-z][a-z0-9-]*|-[a-z])(?![\w-])", text))


def listed_options(help_text):
    """Those of the option table, without other programs' options in the examples."""
    return options_in(" ".join(re.findall(r"^  (-\S.*?)(?:  |$)", help_text, re.MULTILINE)))


def test_every_option_is_in_its_page(prefix, helps):
    for page, text in helps.items():
        assert "--help" in listed_options(text)
        assert listed_options(text) - options_in(read_page(prefix, page, 1)) == set(), page


def test_every_command_is_in_the_main_page(prefix, helps):
    main = read_page(prefix, "shorthaul", 1)
    assert [page for page in helps if page not in main] == []


def test_every_function_is_in_the_page_of_the_library(prefix, public_functions):
    page = read_page(prefix, "libshorthaul", 3)
    assert public_functions - set(re.findall(r"haul_\w+", page)) == set()


def test_pages_format_without_warnings(prefix):
    for page in prefix.glob("share/man/man*/*"):
        done = attempt("groff", "-t", "-man", "-Tutf8", "-ww", "-z", page)
        assert (done.returncode, done.stderr) == (0, "")
