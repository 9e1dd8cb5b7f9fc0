import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsl.task import Pair, Task
from mining.corpora import BadTask, CorpusError
from mining.corpora.parsing import parse_task, read_entry
from tests.support.tasks import document, mirror_task

grids = st.integers(1, 5).flatmap(
    lambda width: st.lists(st.tuples(*[st.integers(0, 9)] * width), min_size=1, max_size=5).map(
        tuple
    )
)
keys = st.sampled_from(["train", "test", "input", "output", "Train", "x"])
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 11) | st.floats() | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
)


def with_first_input(grid):
    value = document(mirror_task())
    value["train"][1]["input"] = grid
    return value


@given(st.lists(st.builds(Pair, grids, grids), min_size=1, max_size=3), st.lists(grids, max_size=3))
def test_any_task_survives_being_written_and_read(train, tests):
    task = Task("t", tuple(train), tuple(tests), (None,) * len(tests))
    assert parse_task(document(task), "t") == task


@given(json_values, json_values)
def test_any_json_gives_a_valid_task_or_a_reason(train, grid):
    for value in (train, {"train": train}, with_first_input(grid)):
        entry = read_entry(value, "t", "here")
        if isinstance(entry, BadTask):
            assert entry.reason
        else:
            cells = {cell for pair in entry.train for row in pair.input for cell in row}
            assert cells <= set(range(10))


def test_cells_may_be_floats_or_strings():
    task = parse_task(with_first_input([[1.0, "2", " 3 ", "4.0"]]), "t")
    assert repr(task.train[1].input) == "((1, 2, 3, 4),)"


def test_keys_may_be_capitalised_and_extra_keys_are_ignored():
    value = {
        "TRAIN": [{"Input": [[1]], "Output": [[2]], "note": 1}],
        "Test": [{"INPUT": [[3]]}],
        "x": 0,
    }
    assert parse_task(value, "t") == Task("t", (Pair(((1,),), ((2,),)),), (((3,),),), (None,))


def test_a_key_spelled_twice_with_different_values_is_ambiguous():
    with pytest.raises(CorpusError, match="'train' is given twice"):
        parse_task(document(mirror_task()) | {"Train": []}, "t")


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ([[1, 2], [3]], "train pair 2 input, row 2: 1 cells, where row 1 has 2"),
        ([[1], [10]], "train pair 2 input, row 2: 10 is not a color from 0 to 9"),
        ([[-1]], "row 1: -1 is not a color"),
        ([[1.5]], "row 1: 1.5 is not a color"),
        ([[True]], "row 1: True is not a color"),
        ([[[1]]], r"row 1: \[1\] is not a color"),
        ([1, 2], "row 1: expected a list of cells"),
        ([], "train pair 2 input: expected a list of rows"),
        (None, "train pair 2: no 'input'"),
        ([[0] * 129], "129 cells, over the limit of 128"),
        ([[0]] * 129, "129 rows, over the limit of 128"),
    ],
)
def test_a_bad_grid_is_named_by_pair_and_row(grid, message):
    with pytest.raises(CorpusError, match=message):
        parse_task(with_first_input(grid), "t")


def test_a_puzzle_holds_neither_id_nor_test_outputs():
    assert set(vars(mirror_task().puzzle)) == {"train", "test_inputs"}
