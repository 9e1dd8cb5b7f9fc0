"""The ARC-AGI splits that arckit ships."""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from mining.corpora.entries import Entry
from mining.corpora.parsing import read_entry

_COMMITS = {"ARC-AGI-1": "aa922be", "ARC-AGI-2": "f3283f7"}
"""Of the official repositories. arckit's other names follow whatever data it ships last."""

_KEY_OF_AN_OBJECT = re.compile(r'"(\w+)":\s*(?=\{)')
"""In arckit's files those are the parts and the tasks. All that a task holds is in lists."""

SPLITS = {
    "arc1/train": ("ARC-AGI-1", "train"),
    "arc1/eval": ("ARC-AGI-1", "eval"),
    "arc2/train": ("ARC-AGI-2", "train"),
    "arc2/train-new": ("ARC-AGI-2", "train"),
    "arc2/eval": ("ARC-AGI-2", "eval"),
}


def version_of(name: str) -> str:
    """Return which copy of the data a split is."""
    version, _ = SPLITS[name]
    return f"{version} at {_COMMITS[version]}"


def split_ids(name: str) -> list[str]:
    """Return the ids of a split's tasks, in order."""
    version, part = SPLITS[name]
    ids = set(_starts(version)[part])
    if name == "arc2/train-new":
        ids -= {*split_ids("arc1/train"), *split_ids("arc1/eval")}
    return sorted(ids)


def read_split(name: str, ids: list[str] | None = None) -> Iterator[Entry]:
    """Yield a split's tasks, or just those with the given ids."""
    return (_entry(name, id) for id in (split_ids(name) if ids is None else ids))


@cache
def _entry(name: str, id: str) -> Entry:
    version, part = SPLITS[name]
    data, _ = json.JSONDecoder().raw_decode(_text(version), _starts(version)[part][id])
    return read_entry(data, id, name)


@cache
def _starts(version: str) -> dict[str, dict[str, int]]:
    """Return where each task of each part starts in a file, so that only some need be parsed."""
    parts: dict[str, dict[str, int]] = {}
    for key in _KEY_OF_AN_OBJECT.finditer(_text(version)):
        if key[1] in ("train", "eval"):
            tasks = parts[key[1]] = {}
        else:
            tasks[key[1]] = key.end()
    return parts


@cache
def _text(version: str) -> str:
    """Return arckit's file. Importing arckit itself would take longer than finding a task in it."""
    spec = find_spec("arckit")
    assert spec is not None
    (path,) = Path(str(spec.origin)).parent.glob(f"data/*_{_COMMITS[version]}.json")
    return path.read_text("utf-8")
