import json
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

import mining
from dsl.errors import ArcmineError
from mining.commentary import parse_commentary
from mining.common.output_folder import RECORD
from mining.corpora import load_corpus
from mining.exporting import finetuning
from mining.store import Change, Store
from mining.store.rows.programs import ProgramRow
from tests.support.clusters import use_word_model
from tests.support.stores import build, content
from tests.support.tasks import flip_task, mirror_task, write_tasks

pytestmark = pytest.mark.usefixtures("hasty")

TASKS = [mirror_task(), flip_task()]


@pytest.fixture
def built(made_once, monkeypatch):
    def clustered_and_solved(path):
        use_word_model(monkeypatch)
        build(TASKS, path, clusters=True)
        mining.solve(TASKS[0], db=path, effort="quick")

    return made_once(clustered_and_solved)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "out [1]"


def test_import_restores_an_equal_store_and_may_be_repeated(built, folder, tmp_path):
    mining.export(folder, db=built)
    for _ in range(2):
        report = mining.import_path(folder, db=tmp_path / "copy.duckdb")
    assert (report.accepted, content(tmp_path / "copy.duckdb")) == (2, content(built))


def test_datasets_loads_tables_and_chats_with_typed_features(built, tmp_path):
    import datasets

    report = mining.export(tmp_path / "out", db=built, fine_tuning=True)
    for name in ("tactics", "tasks", "scenes", "embeddings", "runs"):
        loaded = datasets.load_dataset(str(report.folder), name, cache_dir=tmp_path / "cache")
        assert loaded["train"].num_rows == report.counts[name] > 0
    chats = datasets.load_dataset(str(report.folder), "task-to-steps", cache_dir=tmp_path / "cache")
    lines = (report.folder / "fine-tuning/task-to-steps/train.jsonl").read_text().splitlines()
    assert chats["train"].to_list() == list(map(json.loads, lines))
    tactics = datasets.load_dataset(str(report.folder), "tactics", cache_dir=tmp_path / "cache")
    assert tactics["train"].features["dsl_functions"] == datasets.List(datasets.Value("string"))
    assert sorted(load_corpus(report.folder), key=repr) == sorted(TASKS, key=repr)


def test_the_card_gives_counts_origins_credit_and_commands(db, folder, tmp_path):
    build("arc1/train", db, limit=2)
    build(write_tasks(tmp_path / "mine", mirror_task()), db, library=False)
    mining.ablate(tmp_path / "mine", db=db, effort="quick", rows=["random-hints"], seed=3)
    card = (mining.export(folder, db=db).folder / "README.md").read_text()
    for expected in (
        "| `tasks` | 3 |",
        "| `library` | 2 | 2 |",
        "license: other",
        "François Chollet",
        "arcmine build arc1/train --effort quick --limit 2\n",
        "arcmine build mine --effort quick --no-library\n",
        "arcmine ablate mine --row random-hints --effort quick --seed 3\n",
    ):
        assert expected in card
    assert str(tmp_path) not in card


def test_restoring_refuses_other_data_and_damaged_or_newer_exports(built, folder, tmp_path):
    mining.export(folder, db=built)
    build(flip_task("other"), other := tmp_path / "other.duckdb", search=False)
    before = content(other)
    with pytest.raises(ArcmineError, match="holds other data"):
        mining.import_path(folder, db=other)
    assert content(other) == before

    (folder / "steps" / "train.parquet").write_bytes(b"PAR1")
    with pytest.raises(ArcmineError, match=r"steps.*not a whole Parquet file"):
        mining.import_path(folder, db=tmp_path / "new.duckdb")
    (folder / "arcmine.json").write_text('{"format_version": 9, "counts": {}}')
    with pytest.raises(ArcmineError, match="format version 9"):
        mining.import_path(folder, db=tmp_path / "new.duckdb")
    assert not (tmp_path / "new.duckdb").exists()


def test_only_an_earlier_export_is_written_over(built, folder):
    folder.mkdir()
    (folder / "README.md").write_text("mine")
    with pytest.raises(ArcmineError, match="holds other files"):
        mining.export(folder, db=built)
    (folder / "README.md").unlink()
    mining.export(folder, db=built)
    (folder / "notes.txt").write_text("mine")
    mining.export(folder, db=built)
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_folder_with_someone_else_s_manifest_is_refused(built, folder):
    folder.mkdir()
    for name in ("README.md", "arcmine.json"):
        (folder / name).write_text("{}")
    with pytest.raises(ArcmineError, match="holds other files"):
        mining.export(folder, db=built)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {
        "README.md": "{}",
        "arcmine.json": "{}",
    }


@pytest.mark.parametrize("recorded", [True, False], ids=["recorded", "downloaded or older"])
def test_earlier_chats_and_bundle_go_and_the_user_s_files_among_them_stay(built, folder, recorded):
    mining.export(folder, db=built, fine_tuning=True, kaggle=True)
    mine = [folder / "fine-tuning/checkpoint/model.bin", folder / "kaggle/wheels/a.whl"]
    for path in mine:
        path.parent.mkdir()
        path.write_text("mine")
    if not recorded:
        (folder / RECORD).unlink()
    mining.export(folder, db=built)
    left = (path for part in ("fine-tuning", "kaggle") for path in (folder / part).rglob("*"))
    assert [path for path in left if path.is_file()] == mine


def test_the_bundle_still_withholds_what_descends_from_a_task_that_it_leaves_out(mined, folder):
    (program,) = Store(mined).read(ProgramRow, task_id="flip")
    Store(mined).apply(Change((replace(program, hints=("mirror",)),)))
    mining.exclude(tasks="mirror", db=mined)
    hints = mining.export(folder, db=mined, kaggle=True).folder / "kaggle" / "hints.duckdb"
    assert Store(hints).sql("SELECT id FROM tasks") == [("flip",)]
    assert mining.hints(mirror_task(), db=hints).sources == ()
    assert mining.hints(mirror_task(seed=9), db=hints).sources == ("flip",)


def test_an_export_read_as_a_corpus_holds_out_what_the_store_did(db, folder, tmp_path):
    write_tasks(tmp_path / "all" / "eval", flip_task())
    build(write_tasks(tmp_path / "all", mirror_task()), db, search=False)
    corpus = mining.open_corpus(mining.export(folder, db=db).folder)
    assert {task.id: corpus.holds_out(task) for task in corpus} == {"flip": True, "mirror": False}


def test_no_chat_s_prompt_holds_its_answer_though_another_task_shares_it(db, folder, monkeypatch):
    monkeypatch.setattr(finetuning, "VALIDATION_SHARE", 0)
    build([*TASKS, mirror_task("twin", seed=8)], db)
    mining.export(folder, db=db, fine_tuning=True)
    lines = (folder / "fine-tuning/task-to-program/train.jsonl").read_text().splitlines()
    chats = {chat["task_id"]: chat["messages"] for chat in map(json.loads, lines)}
    assert chats["mirror"][2] == chats["twin"][2]
    for _, question, answer in chats.values():
        assert "def solver_virtual" in question["content"]
        assert answer["content"].removeprefix("```python").strip("`\n") not in question["content"]


def test_no_task_nor_its_copy_nor_its_hint_straddles_the_chats_splits(db, folder, monkeypatch):
    monkeypatch.setattr(finetuning, "VALIDATION_SHARE", 0.5)
    tasks = load_corpus("arc1/train", 6)
    copies = [replace(task, id=f"{task.id}-copy", train=task.train[::-1]) for task in tasks]
    build(tasks + copies, db)
    mining.export(folder, db=db, fine_tuning=True)

    def chats(kind, split):
        lines = (folder / "fine-tuning" / kind / f"{split}.jsonl").read_text().splitlines()
        return {chat["task_id"]: chat["messages"] for chat in map(json.loads, lines)}

    for kind in ("task-to-tactics", "task-to-steps", "task-to-program", "program-to-commentary"):
        train, validation = ({id[:8] for id in chats(kind, s)} for s in ("train", "validation"))
        assert (len(train) + len(validation), train & validation) == (6, set())
    questions = "".join(turns[1]["content"] for turns in chats("task-to-program", "train").values())
    assert "def solver_virtual" in questions
    for turns in chats("task-to-program", "validation").values():
        assert turns[2]["content"].removeprefix("```python").strip("`\n") not in questions
    for turns in chats("program-to-commentary", "train").values():
        assert [turn["role"] for turn in turns] == ["system", "user", "assistant"]
        assert len(parse_commentary(turns[2]["content"]).tactics) >= 5


@pytest.mark.slow
def test_the_bundle_solves_with_hints_and_without_the_heavy_packages(built, folder, tmp_path):
    mining.export(folder, db=built, kaggle=True)
    # These stand first on the path, in the script and in its workers.
    for name in (
        "torch",
        "sentence_transformers",
        "umap",
        "datasets",
        "openai",
        "arckit",
        "sklearn",
    ):
        (folder / "kaggle" / "source" / f"{name}.py").write_text("raise SystemExit(__name__)")
    corpus = write_tasks(tmp_path / "challenges", mirror_task("new", seed=9))
    command = [
        sys.executable,
        folder / "kaggle" / "solve.py",
        corpus,
        "--json",
        "--time-limit",
        "900",
    ]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout)["hint_sources"] == 2
    assert mining.score("submission.json", corpus).score == 100


@pytest.mark.slow
def test_what_the_bundle_installs_from_its_wheels_reaches_new_interpreters(built, folder):
    bundle = mining.export(folder, db=built, kaggle=True).folder / "kaggle"
    (bundle / "wheels").mkdir()
    with zipfile.ZipFile(bundle / "wheels" / "tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "print('tiny is here')")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    (bundle / "requirements.txt").write_text("tiny")
    # A worker starts like this, and imports loky before it hears of its parent's `sys.path`.
    (bundle / "source" / "mining" / "cli" / "__init__.py").write_text(
        "import subprocess, sys\nmain = lambda _: subprocess.run([sys.executable, '-m', 'tiny'])"
    )
    ran = subprocess.run([sys.executable, bundle / "solve.py"], capture_output=True, text=True)
    assert ran.stdout == "tiny is here\n", ran.stderr
