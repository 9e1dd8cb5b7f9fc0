"""Corpora that have been through Hugging Face's `datasets`."""

import json
from dataclasses import replace

import pytest

from mining.corpora import CorpusError, load_corpus, open_corpus
from tests.support.tasks import document, flip_task, mirror_task

TASKS = [mirror_task("007"), replace(flip_task(), test_outputs=(None,))]
WRITERS = {
    "t.parquet": lambda dataset, path: dataset.to_parquet(path),
    "t.jsonl": lambda dataset, path: dataset.to_json(path),
    "t.json": lambda dataset, path: dataset.to_json(path, lines=False),
    "index.json": lambda dataset, path: dataset.to_json(path, lines=False, orient="index"),
    "t.csv": lambda dataset, path: dataset.to_csv(path),
    "numpy": lambda dataset, path: dataset.with_format("numpy").save_to_disk(path),
    "shards": lambda dataset, path: dataset.save_to_disk(path, num_shards=2),
}


def dataset_of(*tasks):
    from datasets import Dataset

    return Dataset.from_list([{"id": task.id} | document(task) for task in tasks])


def held_out(spec):
    corpus = open_corpus(spec)
    return {task.id: corpus.holds_out(task) for task in corpus}


def card(folder, *configurations):
    (folder / "README.md").write_text(f"---\n{json.dumps({'configs': configurations})}\n---\n")


@pytest.mark.parametrize("name", WRITERS)
def test_every_writer_gives_back_the_same_tasks(tmp_path, name):
    from datasets import Dataset

    # Loading pairs that differ in their keys makes each a string of JSON.
    lines = (json.dumps({"id": task.id} | document(task)) for task in TASKS)
    (tmp_path / "source.jsonl").write_text("\n".join(lines))
    loaded = Dataset.from_json(str(tmp_path / "source.jsonl"), cache_dir=tmp_path / "cache")
    for number, dataset in enumerate((dataset_of(*TASKS), loaded)):
        WRITERS[name](dataset, tmp_path / str(number) / name)
        folder = (tmp_path / str(number)).rename(tmp_path / f"copy [{number}]")
        for corpus in (open_corpus(folder / name), open_corpus(folder)):
            assert (list(corpus), corpus.bad) == (TASKS, [])


def test_pairs_held_as_a_list_for_each_side_are_read(tmp_path):
    from datasets import Dataset

    task = mirror_task()
    sides = {
        part: {side: [pair[side] for pair in pairs] for side in ("input", "output")}
        for part, pairs in document(task).items()
    }
    Dataset.from_list([sides]).to_parquet(tmp_path / "t.parquet")
    assert load_corpus(tmp_path / "t.parquet") == [replace(task, id="train-1")]


def test_an_evaluation_split_stays_held_out_after_datasets_renames_it(tmp_path):
    import datasets

    dataset_of(mirror_task()).to_parquet(tmp_path / "repo" / "train.parquet")
    dataset_of(flip_task()).to_parquet(tmp_path / "repo" / "evaluation.parquet")
    loaded = datasets.load_dataset(str(tmp_path / "repo"), cache_dir=tmp_path / "cache")
    assert list(loaded) == ["train", "test"]
    loaded.save_to_disk(tmp_path / "saved")
    for name, split in loaded.items():
        split.to_json(tmp_path / "lines" / f"{name}.jsonl")
    for spec in ("{}/repo", "hf:{}/repo", "{}/saved", "hf:{}/saved", "{}/lines"):
        assert held_out(spec.format(tmp_path)) == {"mirror": False, "flip": True}, spec
    assert held_out(tmp_path / "saved" / "test") == {"flip": True}


def test_a_card_may_name_the_evaluation_split(tmp_path):
    dataset_of(mirror_task()).to_parquet(tmp_path / "a.parquet")
    dataset_of(flip_task()).to_parquet(tmp_path / "b.parquet")
    files = [{"split": "train", "path": "a*"}, {"split": "evaluation", "path": ["b*"]}]
    card(tmp_path, {"config_name": "default", "data_files": files})
    assert held_out(tmp_path) == held_out(f"hf:{tmp_path}") == {"mirror": False, "flip": True}


def test_files_not_named_like_splits_are_read_from_disk_and_listed_from_the_hub(tmp_path):
    dataset_of(mirror_task()).to_parquet(tmp_path / "train.parquet")
    dataset_of(flip_task()).to_parquet(tmp_path / "extra.parquet")
    assert load_corpus(tmp_path) == [mirror_task(), flip_task()]
    corpus = open_corpus(f"hf:{tmp_path}")
    assert (list(corpus), [bad.id for bad in corpus.bad]) == ([mirror_task()], ["extra"])


def test_a_damaged_shard_costs_only_itself(tmp_path):
    (tmp_path / "train-00000-of-00002.parquet").write_bytes(b"PAR1")
    dataset_of(flip_task()).to_parquet(tmp_path / "train-00001-of-00002.parquet")
    corpus = open_corpus(tmp_path)
    assert list(corpus) == [flip_task()]
    assert [bad.reason for bad in corpus.bad] == ["is not a whole Parquet file"]


def test_the_tasks_configuration_is_chosen_and_otherwise_all_are_named(tmp_path):
    for folder, names in (("export", ("tactics", "tasks")), ("other", ("easy", "hard"))):
        for name, task in zip(names, (mirror_task(), flip_task()), strict=True):
            dataset_of(task).to_parquet(tmp_path / folder / f"{name}.parquet")
        card(
            tmp_path / folder,
            *(
                {"config_name": name, "data_files": f"{name}.parquet", "default": name == "tactics"}
                for name in names
            ),
        )
    assert load_corpus(f"hf:{tmp_path / 'export'}") == [flip_task()]
    with pytest.raises(CorpusError, match=r"'easy', 'hard'"):
        load_corpus(f"hf:{tmp_path / 'other'}")
