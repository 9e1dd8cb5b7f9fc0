"""The manual names only things that exist."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest
from typer.main import get_command

import mining
import reasoner
from mining.cli.commands import app
from mining.store import TABLES

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "datasets" / "README.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]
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


@each_page
def test_what_the_examples_import_exists(page):
    pattern = r"^from (?:dsl|reasoner|mining)\S* import (?:\([^)]*\)|.*)"
    for line in re.findall(pattern, page.read_text("utf-8"), re.MULTILINE):
        (statement,) = ast.parse(line).body
        module = import_module(statement.module)
        assert [one.name for one in statement.names if not hasattr(module, one.name)] == []


def test_the_python_page_lists_what_the_packages_export():
    text = (ROOT / "docs" / "python.md").read_text("utf-8")
    spelled = set(re.findall(r"`(?:mining\.)?(\w+)", text))
    assert {*mining.__all__, *reasoner.__all__} - spelled == set()


def test_every_table_and_column_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    missing = [
        f"{name}.{column}"
        for name, row in TABLES.items()
        for column in (name, *row.columns())
        if f"`{column}`" not in text
    ]
    assert missing == []
