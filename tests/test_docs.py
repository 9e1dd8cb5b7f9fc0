"""The manual names only things that exist, and its generated pages are current."""

import ast
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest
from typer.main import get_command

from benchmarks import reference_pages
from mining.cli.commands import app

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "datasets" / "README.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@each_page
def test_links_and_source_paths_lead_somewhere(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)[^)]*\)", text)
    paths = re.findall(r"`((?:dsl|reasoner|mining|tests|benchmarks|docs)/[a-z0-9_./-]*)`", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert [path for path in paths if not (ROOT / path).exists()] == []


def anchors(page):
    """The names that GitHub gives a page's headings: the second `Hints` is `hints-1`."""
    text = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", text)
    names = Counter(re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings)
    return {*names, *(f"{name}-{n}" for name in names for n in range(1, names[name]))}


@pytest.mark.parametrize("page", [*PAGES, *NOTEBOOKS], ids=lambda page: page.name)
def test_links_to_sections_find_their_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#([^)]+)\)", page.read_text("utf-8"))
    targets = [(page.parent / (path or page.name), anchor) for path, anchor in links]
    assert [(path.name, anchor) for path, anchor in targets if anchor not in anchors(path)] == []


@each_page
def test_example_commands_use_real_options(page):
    commands = get_command(app).commands
    for line in re.findall(r"^\s*arcmine ([a-z]+ .*?)\\?$", page.read_text("utf-8"), re.MULTILINE):
        name, *words = line.split("#")[0].split()
        if name in commands:
            known = {
                flag for one in commands[name].params for flag in one.opts + one.secondary_opts
            }
            assert {word for word in words if word.startswith("--")} <= known | {"--help"}, line


@each_page
def test_what_the_examples_import_exists(page):
    pattern = r"^from (?:dsl|reasoner|mining)\S* import (?:\([^)]*\)|.*)"
    for line in re.findall(pattern, page.read_text("utf-8"), re.MULTILINE):
        (statement,) = ast.parse(line).body
        module = import_module(statement.module)
        assert [one.name for one in statement.names if not hasattr(module, one.name)] == []


def test_the_generated_pages_are_current():
    stale = [
        path.name
        for path, text in reference_pages.files().items()
        if path.read_text("utf-8") != text
    ]
    assert stale == [], "run python -m benchmarks.reference_pages"
