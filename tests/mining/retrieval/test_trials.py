import pytest

from dsl.task import Pair
from mining.retrieval import trials
from mining.retrieval.repository import ChunkCall, HintRecord
from mining.retrieval.trials import Trial, progress, try_record
from reasoner.effort import Budget
from reasoner.hints import Chunk
from tests.support.retrieval import RULES, program_for, task_for

PAIR = task_for("fill").train[0]


def lesson(rule, *chunk_rules):
    tools = (
        ChunkCall(
            Chunk(f"do_{name}", f"def do_{name}(I):\n    return {RULES[name]}\n"), f"do_{name}(I)"
        )
        for name in chunk_rules
    )
    return HintRecord(program_for(rule).source, PAIR, "", (), (), tuple(tools))


def test_progress_grows_with_the_share_of_the_change_that_is_made():
    pair = Pair(((0, 0, 0, 0, 0, 0),), ((0, 4, 0, 4, 0, 0),))
    exact, recolored = pair.output, ((0, 7, 0, 7, 0, 0),)
    half, misshapen = ((0, 4, 0, 0, 0, 0),), ((0, 4),)
    scores = [progress(pair, grid) for grid in (exact, recolored, half, pair.input, misshapen)]
    assert 1 == scores[0] > scores[1] > scores[2] > scores[3] == scores[4] == 0


def test_a_chunk_is_credited_where_its_whole_program_is_of_no_use():
    assert try_record(lesson("scale"), True, PAIR, Budget(10**5)) == Trial()
    assert try_record(lesson("scale", "crop", "fill"), True, PAIR, Budget(10**5)) == Trial(
        1, "do_fill"
    )


def test_nothing_runs_once_the_work_is_spent():
    assert try_record(lesson("fill"), True, PAIR, Budget(0)) == Trial()


def test_untrusted_code_runs_only_in_the_sandbox(monkeypatch):
    monkeypatch.setattr(trials, "metered_call", lambda *_: pytest.fail("ran in this process"))
    budget = Budget(10**5)
    assert try_record(lesson("fill"), False, PAIR, budget) == Trial(1)
    assert budget.spent > 0
