"""The best answers so far to every task of a corpus, and the submission file that holds them."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from dsl.task import Task
from mining.common.outputs import OutputFile
from mining.common.textfiles import FileError
from mining.solving.results import TaskResult
from mining.solving.submission import Submission, read_submission, submission_json

CHECKPOINTS = 200
"""About the most times that a run rewrites its file, however many tasks it has."""

log = logging.getLogger(__name__)


class Predictions:
    """A result for every task from the start, so that a whole submission exists at any moment.

    Until a task is finished or has a verified answer, the file keeps what it held for it before.
    """

    def __init__(self, tasks: Iterable[Task], output: OutputFile | None = None) -> None:
        self._output = output
        self._results = {task.id: TaskResult.unanswered(task) for task in tasks}
        self._earlier: Submission = {}
        self._unsaved = 0
        if output:
            with suppress(FileError):  # It is missing, empty or cut short.
                self._earlier = read_submission(output.path)

    @property
    def results(self) -> tuple[TaskResult, ...]:
        """One for each task, in the corpus's order."""
        return tuple(self._results.values())

    @property
    def due(self) -> list[Task]:
        """The tasks on which some solver has not had its full turn."""
        return [result.task for result in self.results if not result.finished]

    @property
    def unanswered(self) -> list[Task]:
        """The tasks for which no result has come in."""
        return [task for task in self.due if self._results[task.id] == TaskResult.unanswered(task)]

    def add(self, result: TaskResult) -> bool:
        """Take a result, and return whether it was taken.

        One for another version of its task is not, nor an unfinished one that would displace a
        verified answer.
        """
        held = self._results.get(result.task.id)
        if held is None or held.task != result.task:
            return False
        if held.verified and not (result.verified or result.finished):
            return False
        self._results[result.task.id] = result
        self._unsaved += 1
        return True

    def checkpoint(self) -> None:
        """Save, if enough results have come in since the last time."""
        if self._unsaved > len(self._results) // CHECKPOINTS:
            self.save()

    def save(self) -> None:
        """Replace the submission file, if there is to be one."""
        self._unsaved = 0
        if self._output:
            self._output.write(submission_json({**submission_of(self.results), **self._kept()}))

    def report_kept(self) -> None:
        """Say so if the file holds answers that are not this run's."""
        if self._output and (kept := self._kept()):
            path = self._output.path
            log.warning("%s keeps its earlier answers to %d unfinished tasks", path, len(kept))

    def _kept(self) -> Submission:
        """Return the earlier answers that fit an unsettled task, and differ from this run's."""
        unsettled = (one for one in self.results if not (one.finished or one.verified))
        return {
            id: earlier
            for id, tests in submission_of(unsettled).items()
            if len(earlier := self._earlier.get(id, ())) == len(tests) > 0
            and earlier != tests
            and all(len(grids) == 2 and all(grids) for grids in earlier)
        }


def submission_of(results: Iterable[TaskResult]) -> Submission:
    """Return the attempts' grids by task id."""
    return {
        result.task.id: [[attempt.grid for attempt in attempts] for attempts in result.attempts]
        for result in results
    }
