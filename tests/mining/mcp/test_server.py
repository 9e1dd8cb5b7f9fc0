"""The server, through the official SDK's client."""

import asyncio
import json
import os
import sys
from dataclasses import replace

import pytest
from mcp import Client, StdioServerParameters

import mining
from mining.mcp import mcp_server
from mining.store import Store
from mining.store.rows.programs import ProgramRow
from reasoner.sandbox import confinement
from tests.support.abstractions import LARGEST, store_of
from tests.support.clusters import WordModel
from tests.support.prompting import shown
from tests.support.stores import in_another_process
from tests.support.tasks import (
    MIRROR,
    document,
    flip_task,
    mirror_task,
    noise,
    task_by,
    write_tasks,
)

TURNED = task_by(lambda grid: tuple(row[::-1] for row in grid[::-1]), "turned", 7)
TURN = "def solver_virtual(I):\n    return rot180(I)\n"


def session(db, *calls):
    """Return the text of each call's result, after `error: ` if it is one."""

    async def talk():
        async with Client(mcp_server(db, embedder=WordModel())) as client:
            return [await client.call_tool(name, arguments) for name, arguments in calls]

    return ["error: " * one.is_error + one.content[0].text for one in asyncio.run(talk())]


@pytest.fixture
def file_of(tmp_path):
    return lambda task: str(write_tasks(tmp_path / "tasks", task) / f"{task.id}.json")


def test_a_task_is_described_with_its_objects_but_not_its_answer(db, file_of):
    specs = (file_of(TURNED), document(TURNED), json.dumps(document(TURNED)))
    [text] = set(session(db, *(("describe_task", {"task": spec}) for spec in specs)))
    assert shown(TURNED.test_inputs[0]) in text
    assert shown(TURNED.test_outputs[0]) not in text
    assert text.count("4x5 grid, background") == 7


def test_no_tool_says_anything_that_depends_on_the_test_output(mined, tmp_path, file_of):
    def transcript(task):
        (db := tmp_path / f"{task.fingerprint}.duckdb").write_bytes(mined.read_bytes())
        given = {"task": file_of(task)}
        calls = [(name, given) for name in ("describe_task", "get_hints", "search_programs")]
        calls += [(name, given | {"code": TURN}) for name in ("check_program", "add_program")]
        return session(db, *calls), len(Store(db).read(ProgramRow, task_id="turned"))

    honest, stored = transcript(TURNED)
    assert not any(text.startswith("error") for text in honest)
    assert (stored, transcript(replace(TURNED, test_outputs=(noise(99),)))) == (1, (honest, 0))


def test_hints_and_the_library_leave_out_the_task_itself(mined, file_of):
    query = ("search_library", {"query": "mirror the grid", "limit": 50})
    before, hints, after = session(mined, query, ("get_hints", {"task": "mirror"}), query)
    assert ("vertical_mirror" in before, "# Tactics" in before) == (True, True)
    assert "vertical_mirror" not in hints + after
    [hints] = session(mined, ("get_hints", {"task": file_of(flip_task("new", 9))}))
    assert "horizontal_mirror" in hints


def test_abstractions_are_found_unless_the_named_task_had_a_part_in_them(tmp_path):
    query = ("search_library", {"query": "largest object", "kind": "abstractions"})
    calls = (query, ("describe_task", {"task": "t0"}), query)
    before, _, after = session(store_of(tmp_path, *LARGEST), *calls)
    assert ("largest(" in before, "largest(" in after) == (True, False)


def test_the_search_and_the_reference_need_no_store(db, hasty, file_of):
    found, entry = session(
        db, ("search_programs", {"task": file_of(TURNED)}), ("look_up_dsl", {"query": "rot180"})
    )
    assert shown(TURNED.test_outputs[0]) in found
    assert "half a circle" in entry
    assert not db.exists()


def test_a_wrong_or_memorizing_program_is_not_added(db, file_of):
    table = {pair.input: pair.output for pair in TURNED.train}
    codes = (MIRROR, f"def solver_virtual(I):\n    return {table}.get(I, I)")
    calls = (("add_program", {"task": file_of(TURNED), "code": code}) for code in codes)
    wrong, memorizing = session(db, *calls)
    assert ("but should be" in wrong, "look up its answers" in memorizing) == (True, True)
    assert not db.exists()


def test_an_added_program_gives_hints_with_its_authors_words(db, file_of):
    added = {"task": file_of(TURNED), "code": TURN, "tactics": ["Try a half turn of the grid."]}
    session(db, ("add_program", added))
    similar = task_by(lambda grid: tuple(row[::-1] for row in grid[::-1]), "similar", 8)
    assert "half turn" in mining.hints(similar, db=db).text()


@pytest.mark.skipif(bool(confinement.missing()), reason="needs confinement")
def test_a_program_cannot_read_the_tasks_file(db, file_of):
    path = file_of(TURNED)
    code = (
        f"import json\ndef transform(g):\n    return json.load(open({path!r}))['test'][0]['output']"
    )
    [text] = session(db, ("check_program", {"task": path, "code": code}))
    assert "PermissionError" in text


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("describe_task", {"task": "nowhere.json"}), "no such file"),
        (("describe_task", {"task": "{oops"}), "not valid JSON"),
        (("describe_task", {"task": {"train": []}}), "train"),
        (("get_hints", {"task": document(TURNED)}), "arcmine build"),
        (("search_library", {"query": "x", "kind": "spells"}), "tactics, chunks"),
    ],
)
def test_bad_input_is_an_error_that_names_its_cause(db, call, cause):
    [text] = session(db, call)
    assert (text.startswith("error: "), cause in text) == (True, True)


def test_the_command_serves_over_pipes_and_holds_no_lock_while_idle(mined):
    arguments = ["-m", "mining", "mcp", "--db", str(mined)]
    command = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))

    async def talk():
        async with Client(command) as client:
            tools = (await client.list_tools()).tools
            hints = await client.call_tool("get_hints", {"task": document(mirror_task(seed=9))})
            return tools, hints, in_another_process("import duckdb; duckdb.connect(path)", mined)

    tools, hints, writer = asyncio.run(talk())
    assert len(tools) == 7
    assert all(tool.description for tool in tools)
    assert "vertical_mirror" in hints.content[0].text
    assert writer.returncode == 0, writer.stderr
