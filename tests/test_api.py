"""The names that `import ruleglass` promises."""

import ast
from pathlib import Path

import pytest

import ruleglass
from tests.plugins import ROOT, python


def test_type_checkers_see_the_names_that_a_program_does():
    tree = ast.parse(Path(ruleglass.__file__).read_text("utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    typed = {name.asname: node.module for node in imports for name in node.names if name.asname}
    assert typed == {name: f"ruleglass.{module}" for name, module in ruleglass._MODULES.items()}


def test_every_name_loads_and_is_in_the_manual():
    manual = (ROOT / "docs" / "agents.md").read_text("utf-8")
    assert all(getattr(ruleglass, name) is not None for name in ruleglass.__all__)
    assert [name for name in ruleglass.__all__ if f"`{name}`" not in manual] == []
    with pytest.raises(AttributeError):
        _ = ruleglass.Agnet


def test_importing_the_package_loads_nothing_else():
    modules = python("-c", "import ruleglass, sys; print(*sys.modules)").stdout.split()
    assert [name for name in modules if name.startswith(("ruleglass", "pydantic"))] == ["ruleglass"]
