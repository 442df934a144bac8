"""Every test here uses one installation, which has been moved since it was made."""

import re
import shlex

import pytest
from programs import install_and_move, output_of


@pytest.fixture(scope="session")
def prefix(build, tmp_path_factory):
    return install_and_move(build, tmp_path_factory.mktemp("installation"))


@pytest.fixture(scope="session")
def libraries(prefix):
    """The folder of libraries, whose name depends on the distribution."""
    return next(prefix.glob("**/libshorthaul.so")).parent


@pytest.fixture(scope="session")
def headers(prefix):
    return sorted(prefix.glob("include/shorthaul/*.h"))


@pytest.fixture(scope="session")
def public_functions(headers):
    declarations = "".join(header.read_text() for header in headers)
    return set(re.findall(r"^HAUL_API[^(]*\b(\w+)\(", declarations, re.MULTILINE))


@pytest.fixture(scope="session")
def pkg_config(libraries):
    """Gives the words that pkg-config prints."""
    return lambda *arguments: shlex.split(
        output_of("pkg-config", *arguments, PKG_CONFIG_PATH=libraries / "pkgconfig")
    )
