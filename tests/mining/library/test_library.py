import re
from dataclasses import replace

import pytest

from dsl.task import Pair
from mining.corpora import load_task
from mining.corpora.bundled import split_ids
from mining.library import SPLITS, library_files, library_folder, library_text
from mining.library.standard import audit
from tests.support.commentaries import REPLY, TASK, edited

TASKS = [f"{split}:{id}" for split in SPLITS for id in split_ids(split)]
QUICK = ("arc1/train:007bbfb7", "arc1/train:00d62c1b", TASKS[400])


@pytest.mark.parametrize(
    "name", [one if one in QUICK else pytest.param(one, marks=pytest.mark.slow) for one in TASKS]
)
def test_the_file_reproduces_every_pair_and_passes_every_check(name):
    task = load_task(name)
    text = library_text(task)
    assert text is not None
    assert audit(text, task).problems == ()


@pytest.mark.slow
def test_there_is_one_file_for_each_of_the_633_tasks():
    files = {path for split in SPLITS for path in library_folder(split).glob("*.md")}
    assert (files, len(files)) == (set(library_files().values()), 633)


def test_a_task_is_matched_by_content():
    task = load_task("arc1/train:00d62c1b")
    disguised = replace(task, id="other", train=task.train[::-1], test_outputs=(None,))
    assert library_text(disguised) == library_files()["00d62c1b"].read_text("utf-8")


def test_the_same_id_and_inputs_with_other_outputs_do_not_match():
    task = load_task("arc1/train:00d62c1b")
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
        ("[fill]", "[fill]\n  use_when: a red shape appears", "tactic 3 names a color: red"),
        ("[fill]", "[fill]\n  core_knowledge: [magic]", '"magic" is none of the seven kinds'),
        ("[counting]", "[magic]", '"magic" is none of the seven kinds'),
        ("Paint it red.", "Paint it pink.", "name pink, a color in neither"),
    ],
)
def test_the_library_asks_more_than_the_checks(old, new, problem):
    assert not any(problem in line for line in audit(REPLY, TASK).problems)
    assert any(problem in line for line in audit(edited(old, new), TASK).problems)


def test_every_tactic_of_the_library_needs_a_cue_of_its_own():
    cued = re.sub(r"(?m)^- heading: (See|Compare).*", r"\g<0>\n  use_when: shapes differ", REPLY)
    assert [line for line in audit(cued, TASK).problems if "use_when" in line] == [
        "Part 3: tactic 2 repeats another's use_when",
        *(f"Part 3: tactic {number} has no use_when" for number in (3, 4, 5)),
    ]
