import json

from benchmarks.library import generalization, read_pairs
from dsl import Program

FLIP = Program("def solver_virtual(I):\n    return (I[1], I[0])")
RIGHT = {"input": [[1], [2]], "output": [[2], [1]]}
WRONG = {"input": [[1], [2]], "output": [[1], [2]]}
CRASHING = {"input": [[1]], "output": [[1]]}


def test_wrong_results_and_crashes_miss_and_tasks_without_extra_pairs_do_not_count(tmp_path):
    path = tmp_path / "pairs.json"
    path.write_text(json.dumps({"a": [RIGHT], "b": [RIGHT, WRONG, CRASHING], "other": [WRONG]}))
    assert list(generalization(dict.fromkeys("abc", FLIP), read_pairs(path))) == [
        "b: note: reproduces 1 of 3 extra pairs",
        "2 of 4 extra pairs reproduced (50.0%), all of them for 1 of 2 tasks",
    ]
