import pytest

import mining
from dsl.programs import Program
from mining.building import stages
from mining.retrieval import Retriever
from mining.store import Store
from mining.store.rows.programs import ProgramRow
from reasoner.search import SearchResult
from reasoner.solution import Candidate
from tests.support.stores import build, content
from tests.support.tasks import MIRROR, flip_task, mirror_task

MIRRORING, FLIPPING = "vertical_mirror(grid)", "horizontal_mirror(grid)"


def test_a_build_learns_and_leaves_nothing_for_learn(mined):
    report = mining.learn(db=mined)
    assert (report.tasks, report.derived) == (2, 0)
    assert report.productions == {MIRRORING: 1, FLIPPING: 1}


def test_a_task_is_not_guided_by_its_own_program(mined):
    retriever = Retriever.load(Store(mined))
    own, other = (retriever.hints(mirror_task(seed=seed).puzzle).usage for seed in (1, 7))
    assert (own.tasks, own.overall, own.near) == (1, {FLIPPING: 1}, {FLIPPING: 1})
    assert (other.tasks, other.overall) == (2, {MIRRORING: 0.5, FLIPPING: 0.5})
    assert other.near[MIRRORING] > other.near[FLIPPING]
    assert (own.nearest, list(other.nearest)) == ({"flip": (FLIPPING,)}, ["mirror", "flip"])


def test_an_excluded_task_teaches_nothing(mined):
    mining.exclude(tasks=["flip"], db=mined)
    usage = mining.hints(flip_task(seed=8), db=mined).usage
    assert (usage.overall, mining.learn(db=mined).tasks) == ({MIRRORING: 1}, 1)


@pytest.fixture
def chain(monkeypatch, in_process):
    """Four tasks, of which each of the first three is solved only with the one before as a hint."""
    tasks = [mirror_task(f"t{number}", seed=number) for number in range(4)]
    needs = {tasks[0].puzzle: (), tasks[1].puzzle: ("t0",), tasks[2].puzzle: ("t1",)}
    searched = []

    def search(puzzle, effort, hints):
        searched.append(puzzle)
        needed, program = needs.get(puzzle, ("absent",)), Program(MIRROR)
        outputs = tuple(map(program.run, puzzle.test_inputs))
        found = Candidate("replay", outputs, program, True, needed)
        return SearchResult((found,) * (set(needed) <= {lead.source for lead in hints.leads}))

    monkeypatch.setattr(stages.search, "search", search)
    return tasks, searched


def test_a_build_goes_round_while_new_tasks_fall_and_then_rests(db, chain):
    tasks, searched = chain
    assert build(tasks, db).unsolved == 1
    owed = Store(db).select(ProgramRow, "task_id", "hints")
    assert sorted(owed) == [("t0", []), ("t1", ["t0"]), ("t2", ["t1"])]
    before, count = content(db), len(searched)
    build(tasks, db)
    assert (content(db), len(searched)) == (before, count)
