"""The file of generated tasks. It grows by whole lines, and is its own record of progress."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from io import FileIO
from pathlib import Path

from filelock import FileLock, Timeout

from mining.common.fingerprints import fingerprint
from mining.common.outputs import FileKind, OutputFile
from mining.common.progress import Progress
from mining.common.textfiles import FileError, blaming
from mining.corpora import CorpusError
from mining.corpora.parsing import parse_task
from mining.generating.attempts import Outcome
from mining.generating.drafts import Cause, Kind
from mining.generating.history import History
from mining.generating.novelty import Keys, keys_of
from mining.store.key_set import KeySet
from reasoner.files import cache_dir

GENERATED_TASKS = FileKind(
    "a file of generated tasks", re.compile(r'\{"id":"(\w+)-\w+","kind":"\1"')
)


@dataclass
class TaskFile:
    """Takes the outcomes of attempts in order, and keeps the tasks that are new."""

    _file: FileIO
    _keys: KeySet
    history: History
    tasks: int = 0
    next_attempt: int = 0
    misses: int = 0
    """How many attempts in a row have given no task."""
    rejected: Counter[Cause] = field(default_factory=Counter)

    def offer(self, outcome: Outcome) -> bool:
        """Return whether the next attempt's outcome is a new task, and if so append it."""
        self.next_attempt += 1
        if isinstance(outcome, Cause) or any(key in self._keys for key in outcome.keys.sought):
            self.rejected[outcome if isinstance(outcome, Cause) else Cause.COPY] += 1
            self.misses += 1
            return False
        line = memoryview(f"{outcome.line}\n".encode())
        while line:
            line = line[self._file.write(line) :]
        self._count(outcome.keys, outcome.parent, outcome.samplers)
        return True

    def resume(self, path: Path, settings: str, progress: Progress) -> None:
        """Take in the tasks that the file has, and cut off a line that a kill left unfinished."""
        end, advice = 0, "name another file, or replace it with --overwrite"
        with path.open("rb") as lines:
            for line in progress.track(lines, "Resuming"):
                if not line.endswith(b"\n"):
                    break
                try:
                    record = json.loads(line)
                    if record["settings"] != settings:
                        raise FileError(path, f"was made with other settings or parents; {advice}")
                    keys = keys_of(Kind(record["kind"]), parse_task(record, ""), record["behavior"])
                    self.next_attempt = record["attempt"] + 1
                    self._count(keys, record["parents"][0], str(record["samplers"]).split())
                except (ValueError, LookupError, TypeError, CorpusError):
                    raise FileError(path, f"line {self.tasks + 1} is damaged; {advice}") from None
                end += len(line)
        self._file.truncate(end)

    def _count(self, keys: Keys, parent: str, samplers: Sequence[str]) -> None:
        self._keys.update(keys.left)
        self.history.add(self.next_attempt - 1, parent, keys.marks, samplers)
        self.tasks, self.misses = self.tasks + 1, 0


@contextmanager
def open_task_file(
    out: OutputFile, settings: str, history: History, overwrite: bool, progress: Progress
) -> Iterator[TaskFile]:
    """Hold the file, to go on where an earlier run with the same settings stopped."""
    path = out.path.resolve()
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(cache_dir() / "locks" / fingerprint(str(path)), timeout=0))
        except Timeout:
            raise FileError(out.path, "is being written by another `generate`") from None
        with blaming(out.path):
            if overwrite or not path.exists():
                out.write(b"")
            raw = stack.enter_context(FileIO(path, "a"))
        file = TaskFile(raw, stack.enter_context(closing(KeySet())), history)
        file.resume(out.path, settings, progress)
        yield file
