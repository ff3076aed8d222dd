"""Test cases that are kept outside the project, in a folder `shared` beside it."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

needs_outside_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="the outside test cases (../shared/data) are not here"
)


def cases(name):
    """The cases of a `.jsonl` file. Call it inside a test marked `needs_outside_data`."""
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]
