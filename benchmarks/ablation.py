"""What each strategy and reduction alone solves: `python -m benchmarks.ablation RECORDINGS`.

The recordings, from `benchmarks.recordings`, are replayed without one of them at a time.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.recordings import Recording, load, without_hints
from reasoner.search.ranking import Ranker


def table(recordings: Sequence[Recording]) -> Iterator[str]:
    """Yield, for each part, the tasks that only it gives a right program for, and its cost."""
    yield f"{'':16}{'right on':>10}{'alone on':>10}{'score lost':>12}{'CPU s':>8}"
    rankers = [Ranker(one.task.puzzle) for one in recordings]
    whole = [one.replay(r, without_hints) for one, r in zip(recordings, rankers, strict=True)]
    turns = [moment.turn for one in recordings for moment in one.moments]
    for part in filter(
        None, dict.fromkeys(n for turn in turns if without_hints(turn) for n in turn)
    ):
        right = alone = lost = seconds = 0.0
        for one, ranker, usual in zip(recordings, rankers, whole, strict=True):
            finders = [
                part in moment.turn
                for moment in one.moments
                if without_hints(moment.turn)
                and any(fit.candidate.outputs == one.task.test_outputs for fit in moment.fits)
            ]
            without = one.replay(ranker, lambda t, part=part: without_hints(t) and part not in t)
            right, alone = right + any(finders), alone + (any(finders) and all(finders))
            lost, seconds = (
                lost + usual.score - without.score,
                seconds + usual.seconds - without.seconds,
            )
        yield f"{part:16}{right:10.0f}{alone:10.0f}{lost:12.1f}{seconds:8.0f}"


if __name__ == "__main__":
    print(*table(load(Path(sys.argv[1]))), sep="\n")
