"""The manual is true: its commands run, its links lead somewhere, its tables match the code."""

import re
import runpy

import pytest

from tests.pages import PAGES, PAGES_ON_PLUGINS, blocks, follow
from tests.plugins import ROOT

WITH_STEPS = [page for page in PAGES if page not in PAGES_ON_PLUGINS and blocks(page)]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.slow
@pytest.mark.parametrize("page", WITH_STEPS, ids=lambda page: page.stem)
def test_a_page_can_be_followed_from_top_to_bottom(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert follow(page, capsys)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_within_the_project_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []


def test_the_generated_tables_are_up_to_date():
    rewritten = runpy.run_path(ROOT / "tools" / "write_tables.py")["rewritten"]
    stale = [page.name for page in PAGES if rewritten(page) != page.read_text("utf-8")]
    assert not stale, "Run: python tools/write_tables.py"
