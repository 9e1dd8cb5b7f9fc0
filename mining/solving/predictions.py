"""The best answers so far to every task of a corpus, and the submission file that holds them."""

from collections.abc import Iterable
from pathlib import Path

from dsl.task import Task
from mining.solving.results import TaskResult
from mining.solving.submission import Submission, write_submission


class Predictions:
    """A result for every task from the start, so that it can be handed in at any moment."""

    def __init__(self, tasks: Iterable[Task], path: Path | None) -> None:
        self.path = path
        self._results = {task.id: TaskResult.unanswered(task) for task in tasks}

    @property
    def results(self) -> tuple[TaskResult, ...]:
        """One for each task, in the corpus's order."""
        return tuple(self._results.values())

    @property
    def due(self) -> list[Task]:
        """The tasks on which some solver has not had its full turn."""
        return [result.task for result in self.results if not result.finished]

    def enter(self, result: TaskResult) -> bool:
        """Take a result, and return whether it was taken.

        One for another version of its task is not, nor one that was cut short of a verified answer
        that the predictions already has.
        """
        held = self._results.get(result.task.id)
        if held is None or held.task != result.task:
            return False
        if held.verified and not (result.verified or result.finished):
            return False
        self._results[result.task.id] = result
        return True

    def save(self) -> None:
        """Replace the submission file, if there is to be one."""
        if self.path:
            write_submission(self.path, submission_of(self.results))


def submission_of(results: Iterable[TaskResult]) -> Submission:
    """Return the attempts' grids by task id."""
    return {
        result.task.id: [[attempt.grid for attempt in attempts] for attempts in result.attempts]
        for result in results
    }
