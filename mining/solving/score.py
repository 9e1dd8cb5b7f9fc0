"""Scoring a submission against a corpus."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from mining.corpora import CorpusError, open_corpus
from mining.corpora.corpus import CorpusLike
from mining.runs import Skipped, skipped_in
from mining.solving.submission import Submission, read_submission
from reasoner.scoring import mean_score, task_score


@dataclass(frozen=True)
class ScoreReport:
    """The official pass@2 score of a submission."""

    score: float
    """In percent, over every task of the corpus, submitted or not."""
    interval: tuple[float, float]
    """The 95% interval of `score`."""
    tasks: int
    solved: int
    """Tasks with every test input right."""
    missing: int
    """Tasks that the submission leaves out."""
    skipped: tuple[Skipped, ...]
    """Tasks that could not be read, or have no test output to compare with."""


def score(
    submission: str | PathLike[str] | Submission, corpus: CorpusLike, *, limit: int | None = None
) -> ScoreReport:
    """Return how well a submission, or a file that holds one, answers a corpus."""
    if not isinstance(submission, Mapping):
        submission = read_submission(Path(submission).expanduser())
    tasks = open_corpus(corpus, limit)
    scores: dict[str, float] = {}
    unknown: list[Skipped] = []
    for task in tasks:
        if any(task.test_outputs):
            scores[task.id] = task_score(submission.get(task.id, ()), task.test_outputs)
        else:
            unknown.append(Skipped(task.id, "has no test output to score against"))
    if not scores:
        raise CorpusError(f"{tasks.name}: has no test outputs to score against")
    mean = mean_score(list(scores.values()))
    return ScoreReport(
        score=mean.value,
        interval=(mean.low, mean.high),
        tasks=len(scores),
        solved=sum(one == 1 for one in scores.values()),
        missing=len(scores.keys() - submission.keys()),
        skipped=(*skipped_in(tasks), *unknown),
    )
