"""The learners compute on bits and cached geometry. Each result must be what its source means."""

import pytest
from hypothesis import given

from dsl.programs import Program
from dsl.task import Pair, Puzzle
from reasoner.analysis import analysis_of
from reasoner.effort import Budget
from reasoner.strategies.rules.cells.features import cell_features
from reasoner.strategies.rules.cells.sources import color_sources
from reasoner.strategies.rules.examples import AlignedExamples, backgrounds
from reasoner.strategies.rules.objects import actions
from reasoner.strategies.rules.objects.conditions import object_features
from reasoner.strategies.rules.objects.population import populations, segmentations
from reasoner.strategies.rules.operators import operators
from reasoner.strategies.rules.terms import GRID, literal, variable
from tests.support.scatter import noise
from tests.support.sketches import sketch, sparse_grids

GRIDS = (
    sketch("111...2 1.1.... 111.33. ....34. 2...... ..11..2"),
    sketch("2..33 ...43 ..... 111.. 1.1.2 111.. ....1"),
    sketch(".2.111 ...1.1 43.111 33.... ..2..1"),
)


def examples_of(grids):
    puzzle = Puzzle(tuple(Pair(grid, grid[::-1]) for grid in grids[:-1]), grids[-1:])
    return AlignedExamples(puzzle, backgrounds(analysis_of(puzzle))[0], Budget(10**9))


def meaning(term, *parameters):
    """Return the function that the term's source text is, through the ordinary executor."""
    signature = ", ".join((str(GRID), *parameters))
    program = Program(f"def value({signature}):\n    return {term}", entry="value")
    return lambda *arguments: program.call("value", *arguments)


@given(sparse_grids(side=9), sparse_grids(side=5))
def test_each_operator_on_the_board_equals_its_dsl_call(first, second):
    examples = examples_of((first, second))
    patch = variable("patch")
    blue = examples.given_planes[1]
    for scope, grid in zip(examples.scopes, (first, second), strict=True):
        cells = ((r, c) for r, row in enumerate(grid) for c, color in enumerate(row) if color == 1)
        scope.bind(patch, frozenset(cells))
    for operator in operators(examples, thorough=True):
        assert operator.apply(blue) == examples.cells(operator.write(patch)), operator.write(patch)


def test_cell_features_hold_of_the_cells_that_their_source_gives():
    examples = examples_of(GRIDS)
    features = cell_features(examples, operators(examples, True), thorough=True)
    checked = [*features[:120], *features[120::23], *color_sources(examples, True)[1][::3]]
    assert len(checked) > 200
    for term, members in checked:
        if examples.values(term) is not None:
            source = meaning(term)
            assert members == sum(examples.board.bits(n, source(g)) for n, g in enumerate(GRIDS)), (
                term
            )


@pytest.mark.parametrize("number", [0, 1])
def test_object_features_hold_of_the_objects_that_meet_their_source(number):
    examples = examples_of(GRIDS)
    population = list(populations(examples, segmentations(examples, thorough=True)))[number]
    features = list(object_features(population, thorough=True))
    assert len(features) > 100
    for term, members in features[number::2]:
        source = meaning(term, "obj")
        verdicts = [source(GRIDS[member.grid], member.obj) for member in population.members]
        assert members == population.subset(verdicts), term


def test_related_objects_and_drawings_are_those_of_their_source():
    examples = examples_of(GRIDS)
    population = list(populations(examples, segmentations(examples, thorough=False)))[1]
    others = actions.references(population)
    assert len(others) > 5
    drawings = [*actions.related_drawings(others[0]), *actions.rarer_drawings(population)]
    for term in (*others, *drawings):
        source = meaning(term, "obj")
        for member, value in zip(population.members, population.values(term), strict=True):
            assert value is None or value == source(GRIDS[member.grid], member.obj), term


def test_shifts_never_leak_from_one_grid_into_another():
    examples = examples_of((noise(0, side=3), noise(1, side=7)))
    board = examples.board
    assert board.shift(board.areas[0], (2, 1)) == board.bits(0, [(2, 1), (2, 2)])
    assert board.shift(board.areas[1], (-6, -6)) == board.bits(1, [(0, 0)])
    assert board.shift(board.everything, (0, 7)) == 0
    assert examples.cells(literal(frozenset({(5, 5)}))) == board.bits(1, [(5, 5)])
