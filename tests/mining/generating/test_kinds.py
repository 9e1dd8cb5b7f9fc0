"""What each kind makes of a parent, and what the checks of quality reject."""

from random import Random

import numpy as np
import pytest
from scipy import ndimage

from dsl import Pair, Program, PythonProgram, Task, ir
from dsl.programs import load_program
from mining.generating import recombining
from mining.generating.drafts import Cause, Earlier, Limits, Rejected, task_of
from mining.generating.inputs import PairSampler, new_inputs
from mining.generating.invariants import Invariants
from mining.generating.novelty import pair_marks
from mining.generating.parents import Parent
from mining.generating.quality import Tolerance, pruned, shows_every_part, with_test_last
from mining.generating.running import ALLOWANCE, MeteredRunner, SandboxRunner
from mining.generating.sampling import SAMPLERS, Example, examples_of, layers, patterns, regions
from mining.generating.sampling.examples import count_parts, grid_of
from mining.generating.symmetries import ORIENTATIONS, renamed
from mining.generating.variants import variant
from mining.retrieval.marks import marks_of
from reasoner.sandbox import confinement, shared_sandbox
from tests.support.parents import CROP, ELBOWS, GRAVITY, parent
from tests.support.tasks import mirror_task, noise


def body(*lines):
    return ir.parse("\n".join(lines))


def pairs_of(body, *grids):
    return [MeteredRunner(body)(grid).pair for grid in grids]


def runs_of(id):
    runner = MeteredRunner(ir.flatten(ir.body_of(parent(id).program)))
    return runner, [runner(pair.input) for pair in parent(id).task.pairs]


def cause_of(function, *arguments):
    with pytest.raises(Rejected) as raised:
        function(*arguments)
    return raised.value.cause


@pytest.mark.parametrize("orientation", ORIENTATIONS, ids=lambda one: one.function)
@pytest.mark.parametrize(
    "line",
    [
        "O = settle(I, DOWN, BLACK)",
        "O = top_half(rot90(I))",
        "O = diagonal_mirror(vertical_mirror(I))",
    ],
)
def test_renaming_directions_turns_a_program(orientation, line):
    (pair,) = pairs_of(body(line), noise(1, 4, 6))
    turned = renamed(body(line), orientation.names)
    assert pairs_of(turned, orientation.apply(pair.input))[0].output == orientation.apply(
        pair.output
    )


def test_a_variant_is_rewritten_where_names_suffice():
    sources = {
        variant(parent(GRAVITY), Random(seed), Limits(), Earlier()).source for seed in range(30)
    }
    assert {Program(source).length for source in sources} == {parent(GRAVITY).program.length}
    assert len(sources) == 4


def made_up_parent(body, *grids):
    return Parent(task_of(tuple(pairs_of(body, *grids))), ir.source_of(body), "", "")


def test_a_variant_lacks_its_parents_idle_steps():
    draft = variant(made_up_parent(TWO_STEPS, *REDS), Random(0), Limits(), Earlier())
    assert draft.source.count("replace") == draft.difficulty == 1


def test_a_parent_whose_test_is_undetermined_gives_no_variant():
    made_from = made_up_parent(TWO_STEPS, ((2, 0), (0, 4)), ((0, 3), (4, 4)))
    assert cause_of(variant, made_from, Random(0), Limits(), Earlier()) is Cause.AMBIGUOUS


def test_a_variant_is_wrapped_where_numbers_stand_for_places_and_colors():
    source = "def solver_virtual(I):\n    return replace(crop(I, (0, 1), (2, 3)), 1, 2)\n"
    pairs = [Pair(grid, Program(source).run(grid)) for grid in map(noise, range(8))]
    made_from = Parent(Task("t", pairs[:-1], [pairs[-1].input], [pairs[-1].output]), source, "", "")
    for seed in range(12):
        draft = variant(made_from, Random(seed), Limits(), Earlier())
        assert all(Program(draft.source).run(one.input) == one.output for one in draft.pairs)


@pytest.mark.skipif(bool(confinement.missing()), reason="needs confinement")
def test_ordinary_python_is_a_parent_too():
    source = PythonProgram("def f(g):\n    return [row[::-1] for row in g]\n", "f").source
    draft = new_inputs(Parent(mirror_task(), source, "", ""), Random(0), Limits(), Earlier())
    assert shared_sandbox().verify(load_program(draft.source), draft.pairs).ok


def test_invariants_accept_a_scene_of_the_same_kind_and_no_other():
    invariants = Invariants(*runs_of(ELBOWS), free_colors=())
    cells = np.zeros((7, 7), np.int8)
    cells[1:3, 1:3] = cells[4:6, 4:6] = 8
    cells[1, 1] = cells[5, 4] = 0
    assert invariants.run(grid_of(cells)).pair.output[1][1] == 1
    cells[3, 1] = 8
    assert invariants.run(grid_of(cells)) is None


def test_a_new_size_is_allowed_though_all_the_examples_share_one():
    runner = MeteredRunner(body("O = horizontal_concat(I, vertical_mirror(I))"))
    grids = [((7, 0, 0), (0, 7, 0), (0, 0, 0)), ((0, 0, 7), (0, 7, 7), (0, 0, 0))]
    invariants = Invariants(runner, list(map(runner, grids)), ())
    assert invariants.run(((0, 7, 0, 0), (7, 7, 0, 0), (0, 0, 0, 7), (0, 0, 7, 0)))


def test_an_input_on_which_the_program_breaks_a_tie_is_refused():
    def scene(left, right):
        return ((0,) * 9, (0, *left, 0, *right, 0), (0,) * 9)

    runner = MeteredRunner(body("O = fill(I, RED, largest(find_objects(I, BLACK)))"))
    grids = [scene((1, 1, 0), (0, 0, 1)), scene((1, 0, 0), (1, 1, 1)), scene((1, 1, 1), (0, 1, 1))]
    invariants = Invariants(runner, list(map(runner, grids)), ())
    assert invariants.run(scene((0, 1, 1), (1, 1, 1)))
    assert not invariants.run(scene((0, 1, 1), (1, 1, 0)))


@pytest.mark.parametrize("id", [ELBOWS, GRAVITY, "0520fde7", "b8825c91", "7f4411dc"])
def test_samplers_give_grids_in_the_tasks_colors_and_leave_the_example_alone(id):
    examples, rng = examples_of(runs_of(id)[1], 30), Random(0)
    before = examples[0].cells.copy()
    made = [
        cells
        for sampler, _ in SAMPLERS.values()
        if (cells := sampler(examples[0], rng)) is not None
    ]
    assert made
    assert set().union(*(cells.flat for cells in made)) <= set().union(
        *(e.cells.flat for e in examples)
    )
    assert (examples[0].cells == before).all()


def test_areas_are_counted_as_by_labelling_each_color():
    for cells in (np.array(noise(seed, 1 + seed, 5), np.int8) % 3 for seed in range(8)):
        assert count_parts(cells) == sum(ndimage.label(cells == color)[1] for color in range(3))


def test_a_small_thing_is_relocated_along_its_wall():
    cells = np.zeros((9, 9), np.int8)
    cells[4], cells[3, 4] = 5, 2
    drawn = [layers.relocated(Example(cells, 0), Random(seed)) for seed in range(20)]
    rows, columns = np.concatenate([np.argwhere(one == 2) for one in drawn]).T
    assert set(rows) == {3}
    assert len(set(columns)) > 3


def test_the_pairs_of_earlier_tasks_are_not_drawn_again():
    first = new_inputs(parent(CROP), Random(0), Limits(), Earlier()).task
    earlier = Earlier(frozenset(pair_marks(first)))
    second = new_inputs(parent(CROP), Random(0), Limits(), earlier).task
    assert set(marks_of(first).reduced).isdisjoint(marks_of(second).reduced)


ENDLESS = "known = {known}\nwhile I not in known:\n    O = I\nO = rot90(I)"


def test_an_attempt_ends_within_its_work_though_the_program_never_does():
    task = parent(ELBOWS).task
    slow = body("for _ in range(100_000):\n    O = I", ENDLESS.format(known=task.puzzle.inputs))
    runner = MeteredRunner(slow)
    sampler = PairSampler(runner, pairs_of(slow, *task.puzzle.inputs), (), Limits())
    runner.spent = 0
    assert cause_of(sampler.pairs, Random(0), Earlier()) is Cause.NO_INPUTS
    assert 0 < runner.spent < 2 * ALLOWANCE


@pytest.mark.parametrize(
    "call", ["match_template(I, figure, max_scale=200)", "halo(figure, thickness=250)"]
)
def test_a_call_with_a_huge_size_is_refused_before_it_runs(call):
    runner = MeteredRunner(body("figure = foreground(I, BLACK)", f"unused = {call}", "O = I"))
    assert runner(noise(0, 8, 8)) is None
    assert runner.spent < 1_000


@pytest.mark.slow
def test_a_run_that_the_sandbox_cuts_short_is_charged():
    runner = SandboxRunner(
        Program("def solver_virtual(I):\n    while I:\n        pass\n    return I\n")
    )
    assert runner(noise(0)) is None
    assert runner.spent == ALLOWANCE


def test_only_noise_is_shuffled():
    assert regions.retextured(examples_of(runs_of(CROP)[1], 30)[0], Random(0)) is None


def test_a_damaged_pattern_is_redrawn_with_its_symmetry():
    runner, runs = runs_of("b8825c91")
    cells = patterns.repatterned(examples_of(runs, 30)[0], Random(0))
    whole = np.array(runner(tuple(map(tuple, cells.tolist()))).pair.output)
    assert (whole == whole.T).all()
    assert (whole == whole[::-1]).all()
    assert 0 < (whole != cells).mean() < 0.2 < (whole != runs[0].pair.output).mean()


TWO_STEPS = body("blued = replace(I, RED, BLUE)", "O = replace(blued, GREEN, GREY)")
REDS = [((2, 0, 0), (0, 2, 4)), ((0, 2, 4), (2, 2, 0)), ((4, 0, 2), (0, 0, 0))]


def test_a_step_that_never_matters_is_rejected_or_pruned():
    pairs = pairs_of(TWO_STEPS, *REDS)
    assert cause_of(with_test_last, TWO_STEPS, pairs, 2) is Cause.IDLE_STEP
    assert "GREY" not in ir.names_in(pruned(TWO_STEPS, pairs))


def test_a_simplification_that_is_no_program_is_passed_over():
    starred = body("O = horizontal_concat(*vertical_split(I, 2))")
    assert shows_every_part(starred, pairs_of(starred, noise(0), noise(1)))


def test_the_only_pair_that_shows_a_step_is_not_the_test():
    pairs = pairs_of(TWO_STEPS, *REDS, ((3, 2, 0), (0, 3, 4)))
    assert with_test_last(TWO_STEPS, pairs, 2) == (*pairs[:2], pairs[3], pairs[2])


def test_a_task_is_rejected_if_the_search_fits_a_simpler_program_that_disagrees():
    grids = [(*noise(seed, 2), *noise(seed, 2)[::-1]) for seed in range(3)]
    turn = body("O = horizontal_mirror(vertical_mirror(I))")
    flips = [Pair(grid, tuple(row[::-1] for row in grid)) for grid in grids]
    assert pairs_of(turn, *grids) == flips
    odd = Pair(noise(9), noise(10))
    assert cause_of(with_test_last, None, [*flips, odd], 2) is Cause.AMBIGUOUS
    assert with_test_last(None, [*flips, odd], 0)[-1] == odd


def test_dull_pairs_are_excused_only_by_the_parents():
    same, one, other = Pair(((1,),), ((1,),)), Pair(((2,),), ((1,),)), Pair(((3,),), ((4,),))
    assert Tolerance().fault(same, [], Limits()) is Cause.UNCHANGED
    assert Tolerance().fault(one, [same, other], Limits()) is Cause.SAME_OUTPUTS
    assert Tolerance.of([same, one]).fault(one, [same, other], Limits()) is None


def test_chaining_keeps_the_variables_of_two_programs_apart():
    first = body("part = top_half(I)", "O = rot180(part)")
    second = body("part = left_half(I)", "O = horizontal_concat(part, I)")
    (middle,) = pairs_of(first, noise(0, 4, 4))
    (both,) = pairs_of(recombining.chained(first, second), middle.input)
    assert both.output == pairs_of(second, middle.output)[0].output


def test_no_item_of_a_series_is_mutated():
    host, line = recombining.donor_of(parent(ELBOWS)), "O = [upscale(I, n) for n in (2, 3, 4)][0]"
    made = {recombining.mutated(host, body(line), Random(seed)) for seed in range(20)}
    assert len(made) > 1
    assert all("(2, 3, 4)" in str(one) for (one,) in made)


def test_an_abstraction_is_called_with_values_of_its_types():
    source = "def ring(grid: Grid, patch: Patch, color: Color) -> Grid:\n"
    source += "    return fill(grid, color, outbox(patch))\n"
    made = recombining.with_abstraction(recombining.donor_of(parent(ELBOWS)), source, Random(0))
    program, pair = ir.program_of(made), parent(ELBOWS).task.train[0]
    assert "outbox" in program.functions
    assert program.run(pair.input) not in (pair.input, pair.output)
