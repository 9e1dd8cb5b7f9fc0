"""Scoring a submission against a corpus."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from mining.common.fingerprints import fingerprint, puzzle_fingerprint
from mining.corpora import CorpusError, open_corpus
from mining.corpora.corpus import Corpus, CorpusLike
from mining.runs import Skipped, skipped_in
from mining.solving.submission import Submission, read_submission
from reasoner.scoring import mean_score, paired_lift, task_score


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
    corpus: str
    version: str | None
    """For a bundled split, the commit of the official repository that it copies."""
    test_outputs: int
    fingerprint: str
    """A digest of the scored tasks' grids. Scores are comparable where it is equal."""
    per_task: Mapping[str, float] = field(default_factory=dict, repr=False)
    """The share of each task's test inputs that is solved."""
    baseline: float | None = None
    """The score of the submission that it was compared `against`."""
    lift: float | None = None
    """The points gained over that submission, task by task."""
    lift_interval: tuple[float, float] | None = None


def score(
    submission: str | PathLike[str] | Submission,
    corpus: CorpusLike,
    *,
    against: str | PathLike[str] | Submission | None = None,
    limit: int | None = None,
) -> ScoreReport:
    """Return how well a submission, or a file or folder that holds one, answers a corpus.

    With another submission to compare it `against`, the report also has the paired lift.
    """
    tasks = open_corpus(corpus, limit)
    report = _score(submission, tasks)
    if against is None:
        return report
    other = _score(against, tasks)
    lift = paired_lift(list(report.per_task.values()), list(other.per_task.values()))
    return replace(
        report, baseline=other.score, lift=lift.value, lift_interval=(lift.low, lift.high)
    )


def _score(submission: str | PathLike[str] | Submission, tasks: Corpus) -> ScoreReport:
    if not isinstance(submission, Mapping):
        submission = read_submission(Path(submission).expanduser())
    scores: dict[str, float] = {}
    fingerprints: list[str] = []
    unanswered: dict[tuple[str, str], Skipped] = {}
    missing = outputs = 0
    for task in tasks:
        puzzle = puzzle_fingerprint(task.puzzle)
        if not any(task.test_outputs):
            unanswered[task.id, puzzle] = Skipped(task.id, "has no test output to score against")
            continue
        attempts = submission.get(task.id)
        # A copy without outputs that came first took the plain id, which others' submissions use.
        if unanswered.pop((plain := task.id.rpartition("~")[0], puzzle), None):
            attempts = attempts or submission.get(plain)
        scores[task.id] = task_score(attempts or (), task.test_outputs)
        fingerprints.append(task.fingerprint)
        missing += attempts is None
        outputs += sum(map(bool, task.test_outputs))
    if not scores:
        raise CorpusError(f"{tasks.name}: has no test outputs to score against")
    mean = mean_score(list(scores.values()))
    return ScoreReport(
        score=mean.value,
        interval=(mean.low, mean.high),
        tasks=len(scores),
        solved=list(scores.values()).count(1),
        missing=missing,
        skipped=(*skipped_in(tasks), *unanswered.values()),
        corpus=f"{tasks.name}:{tasks.only}" if tasks.only else tasks.name,
        version=tasks.version,
        test_outputs=outputs,
        fingerprint=fingerprint(sorted(fingerprints))[:12],
        per_task=scores,
    )
