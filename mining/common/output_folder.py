"""Writing a command's result to a folder that the user names, by the rules for `outputs`.

The folder keeps a record of each file that arcmine wrote there, with its digest, and only those
files are ever replaced or removed. New files are staged inside the folder, and one rename commits
them. The old files then all leave before any new one arrives, so the two are never mixed; if the
process is killed meanwhile, the next command to read or write the folder finishes the move.
"""

import hashlib
import json
import logging
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from filelock import FileLock

from mining.common.outputs import is_same_file, require_closed, require_writable_folder
from mining.common.textfiles import FileError, blaming, read_json, require_unicode

RECORD = ".arcmine-files.json"
LOCK, DRAFT, COMMITTED = ".arcmine-lock", ".arcmine-draft", ".arcmine-committed"

log = logging.getLogger(__name__)


@contextmanager
def output_folder(
    folder: Path,
    unrecorded: Callable[[Path], Iterable[Path]] = lambda _: (),
    **inputs: str | PathLike[str] | None,
) -> Iterator[Path]:
    """Hold an empty draft folder, whose files then replace arcmine's earlier ones in `folder`.

    `unrecorded` finds arcmine's files in a folder that has no record, such as a downloaded copy.
    `inputs` names the command's own files, by role. A second writer waits for the first.
    """
    require_writable_folder(require_unicode(folder))
    finish_move(folder)
    if not (folder / LOCK).exists():  # Leave no trace in a folder that is refused.
        _own_files(folder, unrecorded)
    folder.mkdir(parents=True, exist_ok=True)
    with blaming(folder), FileLock(folder / LOCK):
        _move_in(folder)
        own, draft = _own_files(folder, unrecorded), folder / DRAFT
        for role, path in inputs.items():
            if path and any(is_same_file(folder / name, Path(path)) for name in own):
                raise FileError(Path(path), f"is the {role}, and will not be overwritten")
        _require_unchanged(folder, own)
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            yield draft
            _commit(folder, own)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
            _move_in(folder)


def finish_move(folder: Path) -> None:
    """Complete a write to a folder that was killed, or is under way, after its commit."""
    if (folder / COMMITTED).exists():
        with blaming(folder), FileLock(folder / LOCK):
            _move_in(folder)


def _own_files(folder: Path, unrecorded: Callable[[Path], Iterable[Path]]) -> dict[str, str | None]:
    """Return the digests of arcmine's files by name, or refuse a folder that is someone else's."""
    if (folder / RECORD).exists():
        return {name: one for name, one in _recorded(folder).items() if (folder / name).exists()}
    names = [path.relative_to(folder).as_posix() for path in unrecorded(folder)]
    if not names and any(not path.name.startswith(".") for path in folder.glob("*")):
        raise FileError(folder, "holds other files; name a new folder, or one that arcmine wrote")
    return dict.fromkeys(names)


def _recorded(folder: Path) -> dict[str, str | None]:
    record = read_json(folder / RECORD)
    if not isinstance(record, dict) or any(
        Path(name).is_absolute() or ".." in Path(name).parts for name in record
    ):
        raise FileError(folder / RECORD, "is not a record of this folder's files")
    return record


def _require_unchanged(folder: Path, own: dict[str, str | None]) -> None:
    require_closed(*(folder / name for name in own))
    for name, digest in own.items():
        if digest and _digest(folder / name) != digest:
            raise FileError(folder / name, "has changed since arcmine wrote it; move or delete it")


def _commit(folder: Path, own: dict[str, str | None]) -> None:
    draft = folder / DRAFT
    new = {name: _digest(draft / name) for name in _names_below(draft)}
    for name in new.keys() - own.keys():
        if (folder / name).exists():
            raise FileError(folder / name, "was not written by arcmine; move or delete it")
        require_writable_folder((folder / name).parent)
    (draft / RECORD).write_text(json.dumps(new, indent=0), "utf-8")
    (draft / f"{RECORD}.old").write_text(json.dumps(list(own)), "utf-8")
    draft.rename(folder / COMMITTED)
    if stale := {Path(name).parts[0] for name in own} - {Path(name).parts[0] for name in new}:
        log.warning(
            "Removing from %s what is now out of date: %s", folder, ", ".join(sorted(stale))
        )


def _move_in(folder: Path) -> None:
    """Swap the old files for the committed ones, if any. It can go on from wherever it stopped."""
    committed = folder / COMMITTED
    if (old := committed / f"{RECORD}.old").exists():
        for name in json.loads(old.read_text("utf-8")):
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # Up to the first folder that holds something else.
                for parent in Path(name).parents[:-1]:
                    (folder / parent).rmdir()
        old.unlink()
    for name in _names_below(committed):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (committed / name).replace(folder / name)
    shutil.rmtree(committed, ignore_errors=True)


def _names_below(folder: Path) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
