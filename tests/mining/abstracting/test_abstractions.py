from dataclasses import replace

import pytest

import mining
from dsl import ir
from dsl.programs import Program
from dsl.programs.environment import predefined
from mining.abstracting import selecting, updating, wording
from mining.exporting.publishing import public_copy
from mining.retrieval import Retriever
from mining.store import Change
from mining.store.rows.abstractions import AbstractionUseRow
from mining.store.rows.programs import ChunkRow
from mining.store.rows.tasks import TaskRow
from tests.support.abstractions import LARGEST, rows_for, store_of, task_by
from tests.support.commands import run
from tests.support.retrieval import store_with, transformed

PAINTED = (
    "O = I\nfor a in find_objects(I):\n    O = fill(O, get_color(a), halo(a))",
    "O = I\nfor b in color_layers(I):\n    line = outbox(b)\n    O = fill(O, get_color(b), line)",
    "O = I\nfor c in objects_of_color(I, GREEN):\n    O = fill(O, get_color(c), inbox(c))",
)
RECOLORED = (
    "O = paint_all(I, [recolor(get_color(d), lines_through(I, d)) for d in partition(I)])",
    "O = paint_all(I, (recolor(get_color(e), grown_box(e, 1)) for e in as_objects(I)))",
    "O = paint_all(I, [recolor(get_color(f), next_to(f)) for f in rows_of(foreground(I))])",
)


def served(store):
    return {one.name: sorted(one.task_ids) for one in mining.abstractions(db=store)}


def hints_for(store, task):
    updating.update_abstractions(store)
    return Retriever.load(store).hints(task.puzzle)


def test_what_three_programs_spell_out_becomes_a_typed_and_described_function(tmp_path):
    (found,) = mining.abstractions(db=store_of(tmp_path, *LARGEST[:3]))
    assert found.signature == (
        "largest_object(grid: Grid, background: Color | None = None, diagonal: bool = False)"
        " -> Object"
    )
    assert found.docstring == (
        "Return the largest object of `grid`. `background` and `diagonal` are as in `find_objects`."
    )
    assert found.example.startswith("largest_object(grid=<9x11 grid")
    assert (sorted(found.task_ids), found.saved) == (["t0", "t1", "t2"], 3)


def test_two_tasks_are_too_few_however_many_programs_they_have(tmp_path):
    rows = (rows_for(LARGEST[n], n, origin) for n in (0, 1) for origin in ("library", "search"))
    assert served(store_with(tmp_path, *rows)) == {}


def test_a_loop_and_a_comprehension_that_behave_alike_are_one_function(tmp_path):
    store = store_of(tmp_path, *PAINTED, *RECOLORED)
    assert served(store) == {"draw_per_object": [f"t{n}" for n in range(6)]}
    (found,) = mining.abstractions(db=store)
    tasks = {row.id: row.task for row in store.read(TaskRow)}
    for use in store.read(AbstractionUseRow):
        program, task = Program(f"{found.source}\n{use.program}"), tasks[use.task_id]
        assert "get_color" not in use.program
        assert tuple(map(program.run, task.test_inputs)) == task.test_outputs


def test_functions_of_the_same_types_that_behave_differently_stay_apart(tmp_path):
    smallest = (body.replace("largest", "smallest") for body in LARGEST[1:3])
    third = "O = fill(I, RED, smallest(find_objects(I)))"
    found = served(store_of(tmp_path, *LARGEST[1:], *smallest, third))
    assert found == {"largest_object": ["t0", "t1", "t2"], "smallest_object": ["t3", "t4", "t5"]}


@pytest.mark.parametrize(
    "body",
    [
        "O = fill(fill(I, RED, {}(of_color(I, GREEN))), GREY, {{(0, 0)}})",
        "O = paint_onto_grid(I, recolor(RED, {}(of_color(I, GREEN))))",
    ],
    ids=["unrelated steps", "the same as fill"],
)
def test_a_trivial_pattern_is_no_abstraction(tmp_path, body):
    assert served(store_of(tmp_path, *map(body.format, ("box", "outbox", "halo")))) == {}


def test_a_task_does_not_count_if_its_rewritten_program_is_wrong(tmp_path):
    task, *others, program = rows_for(LARGEST[3], 3).rows
    wrong = replace(program, source=program.source.replace("crop_inside", "erase_patch"))
    rows = (rows_for(body, n) for n, body in enumerate(LARGEST[:3]))
    store = store_with(tmp_path, *rows, Change((task, *others, wrong)))
    assert served(store) == {"largest_object": ["t0", "t1", "t2"]}


def test_a_task_does_not_count_if_its_program_gets_no_shorter(tmp_path):
    shared = "all = find_objects(I)\nO = erase_patch(I, largest(all) | get_last(all))"
    assert served(store_of(tmp_path, *LARGEST[:3], shared))["largest_object"] == ["t0", "t1", "t2"]


def test_tasks_that_give_no_hints_or_are_excluded_have_no_say(tmp_path):
    rows = [rows_for(body, n, gives_hints=n > 0) for n, body in enumerate(LARGEST)]
    store = store_with(tmp_path, *rows)
    assert served(store) == {"largest_object": ["t1", "t2", "t3"]}
    mining.exclude(tasks="t1", db=store)
    assert Retriever.load(store).hints(task_by(LARGEST[0], 9).puzzle).abstractions == ()
    assert public_copy(store, tmp_path / "public.duckdb").counts()["abstraction_uses"] == 0
    assert served(store) == {}


def test_mining_is_skipped_until_the_programs_change(tmp_path, monkeypatch):
    store = store_of(tmp_path, *LARGEST[:3])
    before = served(store)
    with monkeypatch.context() as patch:
        patch.setattr(updating, "mined_rows", lambda *_: pytest.fail("mined again"))
        assert served(store) == before
    store.apply(rows_for(LARGEST[3], 3))
    assert served(store) == {"largest_object": ["t0", "t1", "t2", "t3"]}


def test_a_large_store_is_sampled(tmp_path, monkeypatch):
    monkeypatch.setattr(updating, "SAMPLE_OPERATIONS", 9)
    assert len(served(store_of(tmp_path, *LARGEST))["largest_object"]) == 3


def test_a_common_pattern_is_checked_on_a_share_of_its_tasks(tmp_path, monkeypatch):
    monkeypatch.setattr(selecting, "MAX_CHECKS", 1)
    monkeypatch.setattr(selecting, "MIN_CHECKS", 3)
    assert len(served(store_of(tmp_path, *LARGEST))["largest_object"]) == 3


def test_programs_in_combinators_share_an_abstraction_with_those_in_lambdas(tmp_path):
    bodies = (
        "x0 = compose(outbox, outbox)\nx1 = partition_only_foreground(I)\n"
        "x2 = transform_and_flatten(x0, x1)\nO = fill(I, RED, x2)",
        "x0 = chain(identity, outbox, outbox)\nx1 = as_objects(I)\n"
        "x2 = transform_and_flatten(x0, x1)\nO = fill(I, GREY, x2)",
        "O = fill(I, PINK, transform_and_flatten(lambda a: outbox(outbox(a)), partition(I)))",
    )
    (found,) = mining.abstractions(db=store_of(tmp_path, *bodies))
    assert (len(found.task_ids), found.source.count("outbox(outbox(")) == (3, 1)


def test_a_task_never_helps_itself(tmp_path):
    store = store_of(tmp_path, *LARGEST)
    (listed,) = mining.abstractions(db=store)
    number = int(listed.task_ids[0][1:])
    disguised = transformed(task_by(LARGEST[number], number), turns=1)
    (offered,) = hints_for(store, disguised).abstractions
    assert offered.task_ids == listed.task_ids[1:]
    assert (offered.example, offered.program) != (listed.example, listed.program)

    mining.exclude(tasks=listed.task_ids[1], db=store)
    assert hints_for(store, disguised).abstractions == ()
    assert len(hints_for(store, task_by(LARGEST[0], 9)).abstractions) == 1


def test_an_edited_task_has_no_say_until_it_is_mined_again(tmp_path):
    store = store_of(tmp_path, *LARGEST[:3])
    assert served(store)
    store.apply(rows_for("O = rot180(I)", 0))
    assert Retriever.load(store).hints(task_by(LARGEST[0], 9).puzzle).abstractions == ()


def test_a_program_can_call_an_abstraction_and_no_chunk_shares_its_name(tmp_path):
    store = store_of(tmp_path, *LARGEST)
    source = "def solver_virtual(I):\n    return to_grid({}(I), BLACK)"
    linked = mining.link_chunks(source.format("largest_object"), db=store)
    assert linked.run(((1, 1, 0, 2), (0, 0, 0, 0))) == ((1, 1),)
    chunk = ("library", "largest_object", "def largest_object(grid):\n    return 0", "", "")
    store.apply(Change((ChunkRow("t0/c/0", "t0", "t0/c", 0, *chunk),)))
    assert list(served(store)) == ["largest_object_of_grid"]


def test_an_export_restores_its_abstractions(tmp_path, monkeypatch):
    store = store_of(tmp_path, *LARGEST)
    found = mining.abstractions(db=store)
    mining.export(tmp_path / "out", db=store)
    mining.import_path(tmp_path / "out", db=tmp_path / "restored.duckdb")
    monkeypatch.setattr(updating, "mined_rows", lambda *_: pytest.fail("mined again"))
    assert mining.abstractions(db=tmp_path / "restored.duckdb") == found
    assert mining.abstractions(db=public_copy(store, tmp_path / "public.duckdb")) == found


def test_the_command_lists_them_and_shows_one(tmp_path, capsys):
    db = store_of(tmp_path, *LARGEST).path
    (found,) = run(capsys, "abstractions", "--db", db, "--json").json["abstractions"]
    assert (found["name"], len(found["task_ids"])) == ("largest_object", 4)
    assert found["source"].startswith("def largest_object(")
    assert "the largest object of" in run(capsys, "abstractions", "--db", db).out
    assert "def solver_virtual" in run(capsys, "abstractions", "largest_object", "--db", db).out
    assert "try largest_object" in run(capsys, "abstractions", "largest", "--db", db).err


def test_the_glossary_calls_only_what_exists_and_words_only_what_it_binds():
    known = {*predefined(), "each", "where", "fold", "f", ""}
    for entries in wording._glossary().values():
        for form, name, phrase in entries:
            assert {node.name for node in form.walk() if isinstance(node, ir.Call)} <= known
            assert {slot[1] for slot in wording._SLOT.finditer(name + phrase)} <= set(form.reads)
