"""Reading the tasks in a dataset on the Hugging Face Hub, through `datasets`."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from mining.corpora.entries import BadTask, CorpusError, Entry
from mining.corpora.records import Record, read_records
from mining.corpora.splits import Split

PREFIX = "hf:"


def read_dataset(spec: str, only_evaluation: bool = False) -> Iterator[Entry]:
    """Yield the tasks of `NAME`, `NAME#SPLIT` or `NAME#CONFIGURATION/SPLIT`.

    With no split named, every split is read, or else only those that can hold tasks out.
    """
    name, _, part = spec.partition("#")
    configuration, _, chosen = part.rpartition("/")
    try:
        splits, unread = _load(name, configuration or None)
        if chosen and chosen not in splits:
            raise CorpusError(f"{name} has no split {chosen!r}, only {', '.join(splits)}")
        for label in [chosen] if chosen else sorted(splits, key="test".__eq__):
            split, place = Split((label,), in_dataset=True), f"{name}, {label}"
            if split.may_hold_out or not only_evaluation:
                rows = (Record(f"{place} row {n}", row) for n, row in enumerate(splits[label], 1))
                yield from split.mark(read_records(rows, label, place))
    except CorpusError:
        raise
    except Exception as error:  # `datasets` lets through whatever its file systems raise.
        cause = " ".join(str(error).partition("\nExample of usage")[0].split())
        raise CorpusError(f"{name}: cannot be read as a Hugging Face dataset: {cause}") from error
    for file in () if part else unread:
        reason = "is in none of the dataset's splits; download the dataset, and name its folder"
        yield BadTask(PurePosixPath(file).stem, file, reason)


def _load(name: str, configuration: str | None) -> tuple[Mapping[str, Any], list[str]]:
    """Return a dataset's splits, and its data files that no configuration takes in."""
    os.environ.setdefault("HF_UPDATE_DOWNLOAD_COUNTS", "0")
    import datasets

    if any(Path(name, marker).is_file() for marker in ("dataset_dict.json", "state.json")):
        saved = datasets.load_from_disk(name).with_format(None)
        return saved if isinstance(saved, Mapping) else {"train": saved}, []
    if configuration is None and "tasks" in datasets.get_dataset_config_names(name):
        configuration = "tasks"  # In arcmine's own exports, the default is `tactics`.
    builder = datasets.load_dataset_builder(name, configuration)
    return builder.as_streaming_dataset(), _unread_files(builder)


def _unread_files(builder: Any) -> list[str]:
    """Once one file is named like a split, `datasets` passes over those that are not."""
    from datasets.data_files import resolve_pattern

    if len(builder.builder_configs) > 1:
        return []
    read = {str(file) for files in builder.config.data_files.values() for file in files}
    suffixes = list({PurePosixPath(file).suffix for file in read})
    return sorted(set(resolve_pattern("**", builder.base_path, suffixes)) - read)
