from dataclasses import replace

import numpy as np
import pytest

from dsl import Pair, Puzzle, Task
from tests.support.tasks import mirror_task


def test_pairs_take_in_the_tests_whose_outputs_are_known():
    task = mirror_task()
    assert (len(task.pairs), replace(task, test_outputs=(None,)).pairs) == (4, task.train)


def test_the_fingerprint_follows_the_grids_and_not_the_id():
    assert mirror_task("a").fingerprint == mirror_task("b").fingerprint
    assert mirror_task(seed=1).fingerprint != mirror_task(seed=2).fingerprint


def test_every_test_input_needs_an_output_or_none():
    with pytest.raises(ValueError, match="one test output"):
        replace(mirror_task(), test_outputs=())


def test_a_notebook_shows_pictures_and_the_id_as_text():
    html = mirror_task("<i>")._repr_html_()
    assert (html.count("<svg"), "&lt;i&gt;" in html, "<i>" in html) == (2, True, False)
    assert mirror_task().puzzle._repr_html_().count("<svg") == 2


@pytest.mark.parametrize("form", [list, tuple, np.array])
def test_grids_given_as_lists_or_arrays_become_tuples(form):
    given, grid = form([[1, 2]]), ((1, 2),)
    task = Task("a", [Pair(given, given)], [given, given], [given, None])
    assert {task} == {Task("a", (Pair(grid, grid),), (grid, grid), (grid, None))}
    assert {Puzzle([Pair(given, given)], [given, given])} == {task.puzzle}
    assert type(task.train[0].input[0][0]) is int
