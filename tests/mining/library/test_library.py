from dataclasses import replace

import pytest

from dsl.task import Pair
from mining.corpora import load_task
from mining.corpora.bundled import split_ids
from mining.library import CORPUS, library_folder, library_text
from mining.library.standard import audit
from tests.support.commentaries import REPLY, TASK, edited

IDS = split_ids(CORPUS)
QUICK = ("007bbfb7", "00d62c1b")


@pytest.mark.parametrize(
    "id", [id if id in QUICK else pytest.param(id, marks=pytest.mark.slow) for id in IDS]
)
def test_the_file_reproduces_every_pair_and_passes_every_check(id):
    task = load_task(f"{CORPUS}:{id}")
    text = library_text(task)
    assert text is not None
    assert audit(text, task).problems == ()


@pytest.mark.slow
def test_there_is_one_file_for_each_of_the_400_tasks():
    assert len(IDS) == 400
    assert sorted(path.stem for path in library_folder().glob("*.md")) == IDS


def test_a_task_is_matched_by_content():
    task = load_task(f"{CORPUS}:00d62c1b")
    disguised = replace(task, id="other", train=task.train[::-1], test_outputs=(None,))
    assert library_text(disguised) == (library_folder() / "00d62c1b.md").read_text("utf-8")


def test_the_same_id_and_inputs_with_other_outputs_do_not_match():
    task = load_task(f"{CORPUS}:00d62c1b")
    unchanged = tuple(Pair(pair.input, pair.input) for pair in task.train)
    assert library_text(replace(task, train=unchanged)) is None
    assert library_text(replace(TASK, id=task.id)) is None


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("Paint the chosen cells.", "Paint them red.", "tactic 3 names a color: red"),
        ("Take the biggest.", "Take the blue one.", "step 2 names a color: blue"),
        ("Take the biggest.", "Next: the biggest.", "Invalid YAML near `- text: Next"),
        ("    return argmax", "    shade = RED\n    return argmax", "take RED as a parameter"),
        ("[counting]", "[magic]", '"magic" is none of the seven kinds'),
        ("Paint it red.", "Paint it pink.", "name pink, a color in neither"),
    ],
)
def test_the_library_asks_more_than_the_checks(old, new, problem):
    assert not any(problem in line for line in audit(REPLY, TASK).problems)
    assert any(problem in line for line in audit(edited(old, new), TASK).problems)
