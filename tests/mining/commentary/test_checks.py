from dataclasses import replace

import pytest

from dsl.programs import Program
from dsl.task import Pair
from mining.commentary import Review, Step, check_commentary, parse_commentary, program_of
from tests.support.commentaries import PAIRS, PROGRAM, REPLY, edited

HELPER_RESULT = "return argmax(as_objects(grid), size)"


def review(text, program=None):
    return check_commentary(parse_commentary(text), PAIRS, program)


def test_a_sound_commentary_has_no_faults_or_flags():
    assert review(REPLY, PROGRAM) == Review()


def test_part_one_without_comments_is_the_program():
    assert program_of(parse_commentary(REPLY)) == PROGRAM


def test_keywords_and_the_entrys_name_do_not_make_another_program():
    source = PROGRAM.with_keywords().source.replace("solver_virtual", "solve")
    assert review(REPLY, Program(source, "solve")).ok


def test_part_one_must_be_the_given_program_even_if_it_works():
    text = edited("argmax(x1, size)", "largest(x1)")
    assert review(text).ok
    (fault,) = review(text, PROGRAM).faults
    assert fault.startswith("Part 1 changes the program: found `x2 = largest(")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            "RED",
            "GREEN",
            "Part 1 fails pair 1: the result differs in 3 of its cells: (0, 0) is GREEN, not RED",
        ),
        ("fill(I, RED, x2)", "rot90(I)", "Part 1 fails pair 1: the result is 4x3, not 3x4"),
        ("as_objects(I)", "open(I)", "Part 1 is not a valid program"),
        ("    # Goal: Paint it red.\n", "", "`O = fill(I, RED, x2)` has no Goal comment"),
        ("(I):\n    # Input", "(I):\n    n = 1\n    # Input", "has no Input or Goal or Output"),
        (HELPER_RESULT, "return argmin(as_objects(grid), size)", "Part 2 fails pair 1"),
        (HELPER_RESULT, "return 1 // 0", "Part 2 fails pair 1: line 3"),
        ("    x2 = biggest", "    x1 = 7\n    x2 = biggest", "keeps the name x1 but not its value"),
        ("heading: Keep the rest", "heading: repaint", "5 or more different tactics and has 4"),
        ("[palette]", "[shade_set]", "tactic 5 names shade_set, which is not a DSL function"),
        ("  description: Paint the chosen cells.\n", "", "tactic 3 needs both a heading and"),
        ("tactic_used: Repaint", "tactic_used: Guess", 'step 3 uses the tactic "Guess"'),
        ("[I, x2]", "[I, x9]", "step 3 names x9, which is not a variable of Part 1"),
        ("input: [x1]", "input: [O]", "step 2 needs O before step 3 makes O"),
        ("input: Blue shapes.\n", "", "Part 4 needs an input description"),
    ],
)
def test_each_defect_is_a_fault(old, new, fault):
    found = review(edited(old, new, 1))
    assert not found.ok
    assert any(fault in line for line in found.faults), found.faults


def test_every_pair_counts():
    pairs = (*PAIRS, Pair(PAIRS[0].input, PAIRS[0].input))
    faults = check_commentary(parse_commentary(REPLY), pairs).faults
    assert [fault[:19] for fault in faults] == ["Part 1 fails pair 3", "Part 2 fails pair 3"]


def test_nothing_passes_on_no_pairs():
    assert not check_commentary(parse_commentary(REPLY), ()).ok


@pytest.mark.parametrize("key", ["lambda obj: weight(obj)", "weight"])
def test_a_helper_may_neither_call_nor_pass_another(key):
    code = f"return argmax(as_objects(grid), {key})\ndef weight(obj):\n    return size(obj)"
    assert review(edited(HELPER_RESULT, code)).faults == (
        "Part 2: helper biggest_object uses weight; helpers may not call each other",
    )


def test_a_local_name_is_not_mistaken_for_another_helper():
    code = "weight = size\n    return argmax(as_objects(grid), weight)\ndef weight():\n    return 1"
    assert review(edited(HELPER_RESULT, code)) == Review(
        flags=(
            "Part 2: helper weight has no Goal comment",
            "Part 2: helper weight is never used, so it was not run",
        )
    )


def test_order_is_checked_through_variables_that_no_step_names():
    paint = Step("Paint.", "Repaint", (), ("I",), ("O",))
    split = Step("Split.", "See objects", (), ("I",), ("x1",))
    commentary = parse_commentary(REPLY)
    assert check_commentary(replace(commentary, steps=(split, paint)), PAIRS).ok
    assert check_commentary(replace(commentary, steps=(paint, split)), PAIRS).faults == (
        "Part 4: step 1 needs O, which is computed from x1, before step 2 makes x1",
    )


def test_a_variable_may_be_read_before_the_step_that_last_sets_it():
    text = edited("    x1 = as_objects(I)", "    O = I\n    x1 = as_objects(O)")
    assert review(text).ok


def test_the_minimum_of_tactics_can_be_lowered():
    commentary = parse_commentary(REPLY)
    fewer = replace(commentary, tactics=commentary.tactics[:3])
    assert not check_commentary(fewer, PAIRS).ok
    assert check_commentary(fewer, PAIRS, min_tactics=3).ok


@pytest.mark.parametrize(
    ("old", "new", "word"),
    [
        ("Paint it red.", "Paint it Yellow.", "yellow"),
        ("x2, that shape.", "x2, a light-blue shape.", "light blue"),
        ("Return the object", "Return the gray object", "gray"),
    ],
)
def test_a_foreign_color_is_flagged_but_accepted(old, new, word):
    found = review(edited(old, new))
    assert found.ok
    (flag,) = found.flags
    assert f"name {word}, a color in neither" in flag


def test_a_list_and_a_tuple_of_the_same_rows_are_the_same_value():
    text = edited("O = fill(I, RED, x2)", "O = [list(row) for row in fill(I, RED, x2)]", 1)
    assert review(text).faults == ()
