"""The command: what the file holds, and how a run is controlled."""

import signal
import time

import pytest

import mining
from dsl import ArcmineError, Program
from mining.generating.novelty import held_out_tasks
from mining.generating.variants import variant
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.marks import marks_of
from mining.store import Change
from mining.store.rows.clusters import ClusterRow, ThemeRow
from mining.store.rows.tasks import TaskRow
from tests.support.commands import run, start
from tests.support.parents import CROP, ELBOWS, GRAVITY, parent, records, rows_of
from tests.support.tasks import MIRROR, mirror_task


@pytest.fixture
def out(tmp_path):
    return tmp_path / "tasks.jsonl"


@pytest.fixture
def generate(store, out, in_process):
    def call(kind="variants", count=6, path=out, **options):
        return mining.generate(kind, count, path, db=store, **options)

    return call


@pytest.mark.parametrize("kind", ["variants", "inputs", "rules"])
def test_each_program_gives_its_tasks_pairs_and_the_report_adds_up(generate, out, kind):
    report = generate(kind, 4)
    tasks = mining.load_corpus(out)
    assert report.tasks == len({task.fingerprint for task in tasks}) == 4
    assert report.attempts == 4 + sum(report.rejected.values())
    for task, record in zip(tasks, records(out), strict=True):
        program = Program(record["program"])
        assert all(program.run(pair.input) == pair.output != pair.input for pair in task.pairs)
        assert len({pair.output for pair in task.pairs}) == len(task.pairs) > len(task.train)
        assert (record["kind"], record["license"]) == (kind, "Apache-2.0 AND MIT")
        assert {ELBOWS, GRAVITY, CROP} >= set(record["parents"]) != set()


def test_new_inputs_are_no_copy_of_their_parent_or_of_each_other(generate, out):
    generate("inputs", 6, tasks=[CROP])
    tasks = [parent(CROP).task, *mining.load_corpus(out)]
    finder = CopyFinder(list(map(marks_of, tasks)))
    assert [finder.copies_of(task.puzzle) for task in tasks] == [[at] for at in range(7)]


@pytest.mark.slow
def test_new_rules_act_unlike_their_parents_and_each_other(generate, out):
    generate("rules", 2, tasks=[ELBOWS])
    inputs = parent(ELBOWS).task.puzzle.inputs
    sources = [parent(ELBOWS).source, *(record["program"] for record in records(out))]
    assert len({tuple(map(Program(source).run, inputs)) for source in sources}) == 3


@pytest.mark.parametrize("kind", ["variants", "inputs"])
def test_a_file_that_was_cut_short_is_continued_to_the_same_bytes(generate, out, kind):
    generate(kind, 5)
    whole = out.read_bytes()
    out.write_bytes(whole[: whole.index(b"\n", len(whole) // 3) + 50])
    report = generate(kind, 5)
    assert 0 < report.resumed < 5
    assert out.read_bytes() == whole


def test_a_crash_costs_one_attempt(generate, monkeypatch):
    def fails_on_one(made_from, *arguments):
        assert made_from.task.id != CROP
        return variant(made_from, *arguments)

    monkeypatch.setattr("mining.generating.generate.variant", fails_on_one)
    report = generate(count=6)
    assert report.tasks == 6
    assert report.rejected["crash"] in (2, 3)


def test_a_seed_decides_the_file_and_another_is_refused_unless_overwriting(generate, out):
    generate(seed=1)
    first = out.read_bytes()
    with pytest.raises(ArcmineError, match="other settings"):
        generate(seed=2)
    assert out.read_bytes() == first
    generate(seed=2, overwrite=True)
    assert out.read_bytes() != first
    generate(seed=1, overwrite=True)
    assert out.read_bytes() == first


def test_no_other_kind_of_file_is_replaced(generate, out, store):
    out.write_text('{"id":"mine"}\n')
    for path in (out, store.path):
        with pytest.raises(ArcmineError, match="will not be overwritten"):
            generate(path=path, overwrite=True)
    assert out.read_text() == '{"id":"mine"}\n'


def test_a_count_that_cannot_be_reached_ends_with_what_was_made_and_why(generate, out, monkeypatch):
    monkeypatch.setattr("mining.generating.variants.random_palette", lambda *_: tuple(range(10)))
    monkeypatch.setattr("mining.generating.filling.PATIENCE", {"variants": 50})
    report = generate(count=1000, tasks=[f"arc1/train:{ELBOWS}"])
    assert report.tasks == len(records(out)) == 7
    assert report.stopped == "the last 50 attempts gave no new task"


def test_parents_are_chosen_by_task_cluster_or_theme(generate, out, store):
    cluster = ClusterRow(1, "Drop things", "user", "", 1, (), (), (), (GRAVITY,), 0, 0)
    store.apply(Change((cluster, ThemeRow(1, "Motion", "", "", 1, (1,)))))
    for options, wanted in (
        ({"clusters": ["drop things"]}, {GRAVITY}),
        ({"themes": [1], "tasks": CROP}, {GRAVITY, CROP}),
    ):
        generate(overwrite=True, **options)
        assert {id for record in records(out) for id in record["parents"]} == wanted
    with pytest.raises(ArcmineError, match="did you mean 'Motion'"):
        generate(themes=["moton"])
    with pytest.raises(ArcmineError, match="no abstraction 'absent'"):
        generate(abstractions=["absent"])


def test_difficulty_and_size_bound_the_tasks(generate, out):
    assert "outside the range of difficulty" in generate(difficulty=(2, None)).rejected
    assert {record["parents"][0] for record in records(out)} == {ELBOWS}
    generate(max_side=6, overwrite=True)
    assert {record["parents"][0] for record in records(out)} == {GRAVITY}


def test_an_evaluation_task_is_no_parent_under_any_id(generate, store, evaluation):
    evaluation.append(marks_of(parent(CROP).task))
    held = rows_of(mirror_task(), MIRROR, "m/eval", evaluation_in=["m/eval"])
    store.apply(Change((*held, *rows_of(mirror_task("copy"), MIRROR, "mine"))))
    assert generate().parents == 2
    for id in (CROP, "mirror", "copy"):
        with pytest.raises(ArcmineError, match=f"{id} cannot be used"):
            generate(tasks=[id])


def test_a_task_that_copies_a_held_out_one_is_dropped(generate, out, store):
    generate("inputs", 1)
    (made,) = mining.load_corpus(out)
    store.apply(Change((TaskRow.of(made, "m/eval", gives_hints=False),)))
    assert generate("inputs", 1, overwrite=True).rejected["a copy of an evaluation task"] == 1


@pytest.mark.usefixtures("in_process")
def test_the_command_reports_and_draws_a_sheet(capsys, store, out, tmp_path):
    words = ("generate", "--kind", "variants", "--count", 3, "--out", out, "--db", store.path)
    assert run(capsys, *words, "--sheet", tmp_path / "sheet.html", "--json").json["tasks"] == 3
    assert (tmp_path / "sheet.html").read_text().count("<svg") == 3
    assert "3 of them from an earlier run" in run(capsys, *words).out
    assert run(capsys, *words, "--difficulty", "hard").code == 2
    hopeless = run(capsys, *words, "--difficulty", "90-", "--overwrite")
    assert (hopeless.code, "Stopped at 0 of 3" in hopeless.err) == (1, True)


@pytest.mark.slow
def test_the_bundled_evaluation_tasks_are_known_from_the_cache_too(db):
    store, task = mining.Store(db, create=True), mining.load_corpus("arc2/eval", 1)[0]
    for _ in range(2):
        finder = held_out_tasks(store)
        assert finder.copies_of(task.puzzle)
        assert not finder.copies_of(parent(CROP).task.puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["variants", "inputs", "rules"])
def test_any_number_of_workers_and_dask_give_one_file(store, tmp_path, cluster, kind):
    places = ({"workers": 1}, {"workers": 2}, {"scheduler": cluster.scheduler_address})
    for number, place in enumerate(places):
        mining.generate(kind, 4, tmp_path / f"{number}.jsonl", db=store, **place)
    assert len({path.read_bytes() for path in tmp_path.glob("*.jsonl")}) == 1


@pytest.mark.slow
def test_a_killed_run_is_resumed(store, out, tmp_path):
    def command(path):
        return start(
            "generate", "--kind", "inputs", "--count", 24, "--out", path, "--db", store.path
        )

    with command(out) as killed:
        while killed.poll() is None and not (out.exists() and out.stat().st_size):
            time.sleep(0.01)
        killed.send_signal(signal.SIGKILL)
    assert 0 < out.read_bytes().count(b"\n") < 24
    for path in (out, tmp_path / "whole.jsonl"):
        with command(path) as running:
            assert running.wait() == 0
    assert out.read_bytes() == (tmp_path / "whole.jsonl").read_bytes()
