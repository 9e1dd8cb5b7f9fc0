import random

from dsl.geometry.bitboard import Space


def test_an_adopted_region_keeps_the_cells_that_land_on_the_grid():
    dice = random.Random(0)
    for _ in range(200):
        ours, theirs = (Space(dice.randint(1, 6), dice.randint(1, 6)) for _ in range(2))
        cells = [at for at in theirs.locations(theirs.full) if dice.random() < 0.6]
        rows, columns = dice.randint(-7, 7), dice.randint(-7, 7)
        adopted = ours.adopt(theirs, theirs.region(cells), (rows, columns))
        assert adopted == ours.region((row + rows, column + columns) for row, column in cells)
