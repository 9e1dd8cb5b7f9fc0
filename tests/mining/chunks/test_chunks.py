import pytest

from dsl.programs import ProgramError
from mining.chunks import link_chunks, merged_chunks, merging, traced, update_chunks
from mining.store import Change, Drop, Store
from mining.store.rows.programs import ChunkRow
from mining.store.rows.retrieval import ChunkGroupRow
from tests.support.retrieval import solved, store_with, task_for

FLIP = "def flip(grid):\n    return vertical_mirror(grid)"
REVERSE = "def reverse_rows(g):\n    return [list(reversed(row)) for row in g]"
UPEND = "def flip(grid):\n    return horizontal_mirror(grid)"
GRID = ((1, 2), (3, 0))


def store_of(folder, *uses, origin="library", hints=()):
    """A store with a task for each chunk's definition and the call that its solver makes."""
    codes = (
        f"{code}\n\n\ndef solver_virtual_chunked(I):\n    return {call}\n" for code, call in uses
    )
    rows = (
        solved(task_for("mirror", n), "mirror", origin, code=code, hints=hints)
        for n, code in enumerate(codes)
    )
    return store_with(folder, *rows)


def served(store):
    return {group.name: len(group.task_ids) for group in merged_chunks(db=store)}


@pytest.mark.parametrize("origin", ["library", "import"])
def test_chunks_merge_by_behavior_not_by_name_and_rank_by_tasks(tmp_path, monkeypatch, origin):
    monkeypatch.setattr(traced._SANDBOX, "call", lambda *_: pytest.fail("needed the sandbox"))
    uses = ((UPEND, "flip(I)"), (FLIP, "flip(I)"), (REVERSE, "reverse_rows(I)"))
    first, second = merged_chunks(db=store_of(tmp_path, *uses, origin=origin))
    assert (first.name, first.aliases) == ("flip", ("reverse_rows",))
    assert (first.task_ids, first.parameter_types) == (("mirror1", "mirror2"), ("Grid",))
    assert (second.name, second.task_ids) == ("flip_2", ("mirror0",))


def test_chunks_that_cannot_be_metered_run_in_the_sandbox_whatever_their_origin(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(traced, "metered_call", lambda *_: pytest.fail("ran in process"))
    unmetered = "import math\ndef flip(grid):\n    math.sqrt(2)\n    return grid[::-1]\n"
    store = store_of(tmp_path, (unmetered, "flip(I)"), origin="library")
    assert merged_chunks(db=store)[0].result_type == "Grid"


def test_the_order_of_parameters_is_no_obstacle(tmp_path):
    store = store_of(
        tmp_path,
        ("def wipe(grid, color):\n    return replace(grid, color, BLACK)", "wipe(I, GREEN)"),
        ("def rub(ink, g):\n    return erase_patch(g, of_color(g, ink))", "rub(g=I, ink=BLUE)"),
    )
    assert served(store) == {"rub": 2}
    source = "def solver_virtual(I):\n    return rub(BLUE, wipe(I, GREEN))"
    assert link_chunks(source, db=store).run(GRID) == ((0, 2), (0, 0))
    calls = {call for (call,) in store.select(ChunkGroupRow, "call")}
    assert calls == {"wipe(I, GREEN)", "rub(BLUE, I)"}


def test_agreement_on_one_side_only_is_not_enough(tmp_path):
    store = store_of(
        tmp_path,
        ("def wipe(grid, color):\n    return replace(grid, color, BLACK)", "wipe(I, BLUE)"),
        ("def ungreen(grid, color):\n    return replace(grid, 3, BLACK)", "ungreen(I, GREEN)"),
    )
    assert served(store) == {"ungreen": 1, "wipe": 1}


def test_a_chunk_that_never_ends_on_anothers_input_stays_apart(tmp_path):
    seek = "def seek(g):\n    while len(g) != 9:\n        pass\n    return vertical_mirror(g)"
    store = store_of(tmp_path, (seek, "seek(I)"), (FLIP, "flip(upscale(I, 2))"))
    assert served(store) == {"flip": 1, "seek": 1}


def test_chunks_that_take_functions_merge_only_if_their_code_is_the_same(tmp_path):
    store = store_of(
        tmp_path,
        ("def twice(f, g):\n    return f(f(g))", "twice(rot90, I)"),
        ("def double_up(move, grid):\n    return move(move(grid))", "double_up(rot90, I)"),
        ("def once(f, g):\n    return f(g)", "once(rot90, I)"),
    )
    assert list(served(store).values()) == [2, 1]


def test_comparisons_grow_with_the_chunks_not_with_their_square(monkeypatch):
    compared = []
    monkeypatch.setattr(merging, "behave_alike", lambda *pair: compared.append(pair))
    source = "def f(g):\n    return rot90(g)"
    alike = [traced.TracedChunk(str(n), "f", source, ((GRID,),)) for n in range(100)]
    assert len(list(merging.groups_of(alike))) == 100
    assert len(compared) <= 100 * merging.RIVALS


def test_groups_are_redone_only_when_the_chunks_change(tmp_path, monkeypatch):
    store = store_of(tmp_path, (FLIP, "flip(I)"), (REVERSE, "reverse_rows(I)"))
    update_chunks(store)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "apply", lambda *_: pytest.fail("the store was written"))
        update_chunks(store)
    store.apply(Change(drops=(Drop(ChunkRow, {"name": "flip"}),)))
    assert served(store) == {"reverse_rows": 1}
    store.apply(Change(drops=(Drop(ChunkRow),)))
    assert served(store) == {}
    assert store.counts()["chunk_groups"] == 0


def test_a_new_program_calls_chunks_whose_names_and_helpers_collide(tmp_path):
    turn = "def helper(g):\n    return {}(g)\n\n\ndef turn(g):\n    return rot90(helper(g))"
    store = store_of(
        tmp_path, (turn.format("horizontal_mirror"), "turn(I)"), (turn.format("rot180"), "turn(I)")
    )
    source = "def solver_virtual(I):\n    return horizontal_concat(turn(I), turn_2(I))"
    assert link_chunks(source, db=store).run(GRID) == ((1, 3, 2, 0), (2, 0, 1, 3))


def test_linking_adds_only_what_is_called_and_refuses_the_unknown(tmp_path):
    store = store_of(tmp_path, (FLIP, "flip(I)"), (FLIP, "flip(I)"), (UPEND, "flip(I)"))
    source = "def solver_virtual(I):\n    return flip(I)"
    assert link_chunks(source, db=store).source == f"{FLIP}\n\n\n{source}"
    with pytest.raises(ProgramError, match="flop is not defined"):
        link_chunks(source.replace("flip", "flop"), db=store)
