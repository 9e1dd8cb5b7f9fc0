"""Dividing a file or a folder into parts: single files, and the sharded splits of datasets."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from mining.common.output_folder import finish_move
from mining.common.textfiles import files_below
from mining.corpora.formats import ROW_READERS, SUFFIXES, TABLE_SUFFIXES, split_name
from mining.corpora.splits import Split, words

_SHARD = re.compile(r"-\d{5}-of-\d{5}.*")
_MANIFEST, _EXPORTED_TASKS = "arcmine.json", "tasks/train.parquet"


@dataclass(frozen=True)
class Part:
    """A file, or the shards of one split."""

    name: str
    """The id of its task, or what the ids of its unnamed rows begin with."""
    paths: tuple[Path, ...]
    split: Split


def parts_of(path: Path) -> list[Part]:
    """Return the parts of a corpus on disk, in the order in which they are read."""
    if path.is_dir():
        finish_move(path)
        if _is_export(path):
            return [Part("train", (path / _EXPORTED_TASKS,), Split(()))]
        return sorted(_parts_below(path), key=_turn)
    stem, suffix = split_name(path)
    # A file in a folder such as `evaluation/` is held out, however it is reached.
    folder = path.resolve().parent.name
    names = (_SHARD.sub("", stem), folder if folder.lower() in ("eval", "evaluation") else "")
    split = Split(names, suffix in ROW_READERS)
    return [Part("train" if suffix in TABLE_SUFFIXES else stem, (path,), split)]


def solutions_name(challenges: Path) -> str | None:
    """Return, in lower case, the name of the file that answers one of Kaggle's challenges files."""
    name, found = re.subn(r"challenges(\.json(\.gz)?)$", r"solutions\1", challenges.name.lower())
    return name if found else None


def _parts_below(folder: Path) -> Iterator[Part]:
    shards: dict[tuple[Path, str, str], list[Path]] = {}
    for path in _data_files(folder):
        stem, suffix = split_name(path)
        name = _SHARD.sub("", stem) if suffix in TABLE_SUFFIXES else stem
        if suffix == ".arrow" and _is_saved_split(path.parent):
            named = (path.parent.resolve().parent / "dataset_dict.json").exists()
            name = path.parent.resolve().name if named else "train"
        shards.setdefault((path.parent, name, path.suffix), []).append(path)
    card_splits = _card_splits(folder)
    for (parent, name, _), paths in shards.items():
        in_dataset = split_name(paths[0])[1] in ROW_READERS
        on_card = card_splits(paths[0]) if in_dataset else ()
        split = Split((*parent.relative_to(folder).parts, name, *on_card), in_dataset)
        yield Part(name, tuple(paths), split)


def _data_files(folder: Path) -> Iterator[Path]:
    """Yield the files to read, less those that only serve another: solutions, metadata, caches."""
    paths = files_below(folder, (*SUFFIXES, *(f"{suffix}.gz" for suffix in SUFFIXES)))
    solutions = {(path.parent, solutions_name(path)) for path in paths}
    saved = {path.parent for path in paths if path.name == "state.json"}
    saved = set(filter(_is_saved_split, saved))
    exports = {one.parent for one in paths if one.name == _MANIFEST and _is_export(one.parent)}
    for path in paths:
        if path.parent in saved:
            wanted = path.name.startswith("data-")
        elif exports and not exports.isdisjoint(path.parents):
            wanted = path.name == _MANIFEST  # Listing this one as skipped speaks for the export.
        else:
            is_solutions = (path.parent, path.name.lower()) in solutions
            wanted = not is_solutions and path.name != "dataset_dict.json"
        if wanted:
            yield path


def _card_splits(folder: Path) -> Callable[[Path], list[str]]:
    """Return a function that gives the splits to which the folder's dataset card assigns a file."""

    @cache
    def patterns() -> list[tuple[str, str]]:
        from huggingface_hub import metadata_load

        try:
            configurations = (metadata_load(folder / "README.md") or {}).get("configs", [])
            return [
                (str(files["split"]), pattern)
                for configuration in configurations
                for files in configuration.get("data_files", [])
                if isinstance(files, dict)
                for pattern in ([files["path"]] if type(files["path"]) is str else files["path"])
            ]
        except Exception:  # A README need not be a card, nor its heading YAML.
            return []

    def splits(path: Path) -> list[str]:
        name = path.relative_to(folder).as_posix()
        return [split for split, pattern in patterns() if fnmatch(name, pattern)]

    return splits if (folder / "README.md").is_file() else lambda _: []


def _turn(part: Part) -> tuple[bool, bool]:
    """Put test files last, as they may repeat tasks without outputs, and `train` tables first."""
    is_table = part.paths[0].suffix.lower() in TABLE_SUFFIXES
    return "test" in words("/".join(part.split.names)), is_table and part.name != "train"


def _is_export(folder: Path) -> bool:
    return (folder / _MANIFEST).is_file() and (folder / _EXPORTED_TASKS).is_file()


def _is_saved_split(folder: Path) -> bool:
    return (folder / "state.json").is_file() and (folder / "dataset_info.json").is_file()
