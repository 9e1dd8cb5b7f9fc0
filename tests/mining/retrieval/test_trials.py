import pytest

from dsl.task import Pair
from mining.retrieval import trials
from mining.retrieval.repository import ChunkCall, Explanation, HintRecord, SolutionRecord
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
    explanation = Explanation("id", False, "", "", (), (), tuple(tools))
    return HintRecord(PAIR, (SolutionRecord("id", program_for(rule).source, "", explanation),))


def test_progress_grows_with_the_share_of_the_change_that_is_made():
    pair = Pair(((0, 0, 0, 0, 0, 0),), ((0, 4, 0, 4, 0, 0),))
    exact, recolored = pair.output, ((0, 7, 0, 7, 0, 0),)
    half, misshapen = ((0, 4, 0, 0, 0, 0),), ((0, 4),)
    scores = [progress(pair, grid) for grid in (exact, recolored, half, pair.input, misshapen)]
    assert 1 == scores[0] > scores[1] > scores[2] > scores[3] == scores[4] == 0


def test_a_chunk_is_credited_where_its_whole_program_is_of_no_use():
    assert try_record(lesson("scale"), [PAIR], Budget(10**5)) == Trial()
    assert try_record(lesson("scale", "crop", "fill"), [PAIR], Budget(10**5)) == Trial(
        1, "do_fill", solves=True
    )


def test_nothing_runs_once_the_work_is_spent():
    assert try_record(lesson("fill"), [PAIR], Budget(0)) == Trial()


def test_code_that_cannot_be_metered_runs_only_in_the_sandbox(monkeypatch):
    monkeypatch.setattr(trials, "metered_run", lambda *_: pytest.fail("ran in this process"))
    source = f"import math\ndef solver_virtual(I):\n    math.sqrt(2)\n    return {RULES['fill']}"
    record, budget = HintRecord(PAIR, (SolutionRecord("id", source, "", None),)), Budget(10**5)
    assert try_record(record, [PAIR], budget) == Trial(1, solves=True)
    assert budget.spent > 0
