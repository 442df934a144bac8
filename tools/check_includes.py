#!/usr/bin/env python3
"""Check that includes point one way, as docs/architecture.md lays out."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# What each module may include besides itself. A module names only modules listed before it,
# so there can be no cycle.
USES: dict[str, set[str]] = {
    "base": set(),
    "io": {"base"},
    "gpu": {"base"},
    "codec": {"base", "gpu"},
    "hdf5": {"codec"},
    "terms": {"base", "codec"},
    "filter": {"base", "codec", "hdf5", "terms"},
    "plot": {"base", "io"},
    "archive": {"base", "io", "codec", "hdf5", "terms", "filter"},
    "preload": {"base", "codec"},
    "cli": {"base", "io", "gpu", "codec", "terms", "plot", "archive", "preload"},
}

# Public headers that are not named after their module.
OWNERS = {"gpu_codec": "codec"}

INCLUDE = re.compile(r'\s*#\s*include\s+(?:<shorthaul/(\w+)\.h>|"([^"/]+)/)')


def module_of(name: str) -> str:
    return OWNERS.get(name, name)


def check_table() -> Iterator[str]:
    earlier: set[str] = set()
    for module, used in USES.items():
        for later in sorted(used - earlier):
            yield f"{Path(__file__).name}: {module} uses {later}, which is not listed before it"
        earlier.add(module)


def check_file(path: Path, module: str) -> Iterator[str]:
    name = path.relative_to(ROOT)
    if module not in USES:
        yield f"{name}: add the module {module} to {Path(__file__).name}"
        return
    for number, line in enumerate(path.read_text().splitlines(), 1):
        match = INCLUDE.match(line)
        if match and (included := module_of(match[1] or match[2])) not in USES[module] | {module}:
            yield f"{name}:{number}: {module} may not include {included}"


def check_tree() -> Iterator[str]:
    for path in sorted((ROOT / "src").rglob("*.[ch]")):
        yield from check_file(path, path.relative_to(ROOT / "src").parts[0])
    for path in sorted((ROOT / "include/shorthaul").glob("*.h")):
        yield from check_file(path, module_of(path.stem))


if __name__ == "__main__":
    sys.exit("\n".join([*check_table(), *check_tree()]) or None)
