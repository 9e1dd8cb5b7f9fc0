"""The manual names only things that exist."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from mining.cli import app
from mining.store import TABLES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "datasets" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@each_page
def test_links_and_source_paths_lead_somewhere(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)[^)]*\)", text)
    paths = re.findall(r"`((?:dsl|reasoner|mining|tests|benchmarks|docs)/[a-z0-9_./-]*)`", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert [path for path in paths if not (ROOT / path).exists()] == []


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


def test_every_table_and_column_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    missing = [
        f"{name}.{column}"
        for name, row in TABLES.items()
        for column in (name, *row.columns())
        if f"`{column}`" not in text
    ]
    assert missing == []
