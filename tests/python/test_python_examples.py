"""Each example runs, and keeps the bound that it prints."""

import re
import sys
from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "python").glob("*.py"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_example(run, example):
    errors = re.findall(r"largest error (\S+)", run(sys.executable, example))
    assert errors
    assert all(0 < float(error) <= 0.01 for error in errors)
