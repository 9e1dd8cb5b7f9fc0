"""Ways to keep tests of whole commands quick."""

import shutil

import pytest

from reasoner.effort import Effort
from reasoner.search import search
from tests.support.stores import build
from tests.support.tasks import flip_task, lawless, mirror_task


@pytest.fixture
def hasty(monkeypatch, in_process):
    """Search in this process, and give up early on lawless tasks. Others get their full effort."""

    def hurried(puzzle, *arguments, **options):
        with monkeypatch.context() as patch:
            if all(pair.output == lawless(pair.input) for pair in puzzle.train):
                patch.setattr(Effort, "work", 150_000)
            return search(puzzle, *arguments, **options)

    monkeypatch.setattr("reasoner.search.search", hurried)
    monkeypatch.setattr("mining.solving.searching.search", hurried)


@pytest.fixture
def made_once(db, tmp_path_factory):
    """A function that puts at `db` what `make(path)` leaves, which it calls once in all."""

    def copy(make):
        template = tmp_path_factory.getbasetemp() / f"{make.__module__}.{make.__name__}.duckdb"
        if template.exists():
            return shutil.copy(template, db)
        make(db)
        shutil.copy(db, template)
        return db

    return copy


@pytest.fixture
def mined(made_once, hasty):
    """A store at `db` with the mirror and flip tasks solved."""

    def mirror_and_flip(path):
        build([mirror_task(), flip_task()], path)

    return made_once(mirror_and_flip)
