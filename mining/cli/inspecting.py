"""The commands that look into a store: `show` and `status`."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mining.cli import options as o
from mining.cli.terminal import print_json, print_table, say
from mining.common.defaults import DEFAULT_DB

if TYPE_CHECKING:
    from dsl.task import Task
    from mining.inspecting.task import Dossier
    from mining.store.rows.programs import CommentaryRow
    from reasoner.hints import Tactic

app = typer.Typer()

DETECTIONS_SHOWN = 8
RUNS_SHOWN = 10


@app.command()
def show(
    task: o.TaskArgument,
    db: o.Db = Path(DEFAULT_DB),
    trace: Annotated[
        bool, typer.Option("--trace", help="Draw each value of its programs on the first pair.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Draw a task, with its scene, patterns, programs and commentary."""
    import mining

    dossier = mining.show(task, db=db)
    if as_json:
        scenes = [scene.describe() for scene in dossier.scenes]
        print_json({"id": dossier.task.id} | vars(dossier) | {"scenes": scenes})
        return
    _print_task(dossier.task)
    _print_perception(dossier)
    _print_programs(dossier, trace)


@app.command()
def status(db: o.Db = Path(DEFAULT_DB), as_json: o.Json = False) -> None:
    """Summarise the store, its runs and what they cost."""
    import mining

    found = mining.status(db)
    if as_json:
        print_json(found)
        return
    say(f"{db}: {found.counts['tasks']} tasks, {found.solved} with a verified program\n", "bold")
    print_table(("table", "rows"), found.counts.items())
    say()
    _print_tally("Corpora", found.corpora)
    _print_tally("Programs", found.programs)
    _print_tally("Commentaries", found.commentaries)
    _print_tally("Rejections", found.rejections)
    say(f"Spending: {found.spending}")
    for model, spending in found.spending_by_model.items():
        say(f"  {model}: {spending}")
    say()
    costs = {id: spending.cost for id, spending in found.spending_by_run.items()}
    print_table(
        ("run", "command", "corpus", "started (UTC)", "status", "cost"),
        [
            (
                r.id,
                r.command,
                r.corpus,
                f"{r.started:%F %R}",
                r.status,
                f"${costs.get(r.id, 0):.2f}",
            )
            for r in found.runs[-RUNS_SHOWN:]
        ],
    )


def tactic_lines(tactic: "Tactic", indent: int) -> str:
    """Return a tactic as text, with its cue and its tags indented below it."""
    lines = [tactic.advice]
    if tactic.use_when:
        lines.append(f"Use when {tactic.use_when}.")
    if tactic.core_knowledge:
        lines.append(f"Core Knowledge: {', '.join(tactic.core_knowledge)}")
    return f"\n{' ' * indent}".join(lines)


def _print_tally(label: str, tally: Mapping[str, int]) -> None:
    if tally:
        say(f"{label}: {', '.join(f'{name} {count}' for name, count in tally.items())}")


def _print_task(task: "Task") -> None:
    from mining.cli.pictures import print_grids

    say(f"Task {task.id}\n", "bold")
    for number, pair in enumerate(task.train, 1):
        print_grids([(f"train {number}", pair.input), ("output", pair.output)])
        say()
    for number, (grid, answer) in enumerate(
        zip(task.test_inputs, task.test_outputs, strict=True), 1
    ):
        print_grids([(f"test {number}", grid), *([("output", answer)] if answer else [])])
        say()


def _print_perception(dossier: "Dossier") -> None:
    from more_itertools import map_reduce

    for number, scene in enumerate(dossier.scenes, 1):
        say(f"Scene of test {number}", "bold")
        say(f"{scene.describe(limit=8)}\n")
    best = sorted(dossier.detections, key=lambda one: (not one.survived, -one.explained))
    say("Patterns" if best else "No pattern detected.", "bold")
    by_call = map_reduce(best, lambda one: one.call())
    for call, seen in islice(by_call.items(), DETECTIONS_SHOWN):
        in_order = sorted(seen, key=lambda one: one.pair)
        shares = ", ".join(f"{one.explained:.0%} of pair {one.pair + 1}" for one in in_order)
        say(f"{call} holds on every pair" if seen[0].survived else f"{call} explains {shares}")
        say(f"  pair {seen[0].pair + 1}: {seen[0].evidence}", "dim")


def _print_programs(dossier: "Dossier", trace: bool) -> None:
    from dsl.programs import ProgramError
    from mining.cli.pictures import print_code, print_trace
    from reasoner.sandbox import shared_sandbox

    for row in dossier.programs:
        palette = "survives" if row.survives_palette else "does not survive"
        say(f"\nProgram from {row.origin} ({palette} the palette permutation)", "bold")
        if row.hints:
            say(f"Found with the hints of {', '.join(row.hints)}", "dim")
        say(f"From {row.credit_line}", "dim")
        if row.generalization is not None:
            say(f"Solves {row.generalization:.0%} of {row.extra_pairs} extra pairs", "dim")
        commentaries = [one for one in dossier.commentaries if one.program_id == row.id]
        print_code(
            next((one.commented_code for one in commentaries if not one.is_prose), row.source)
        )
        if trace:
            grid = dossier.task.train[0].input
            try:
                print_trace(shared_sandbox().trace(row.program, grid), grid)
            except ProgramError as error:
                say(f"It cannot be traced: {error}")
        for commentary in commentaries:
            _print_commentary(dossier, commentary)
    programs = {row.id for row in dossier.programs}
    for commentary in dossier.commentaries:
        if commentary.program_id not in programs:
            _print_commentary(dossier, commentary)
    if dossier.programs:
        return
    say("\nNo verified program is stored for this task.")
    for search in dossier.searches:
        if search.partial_program:
            say(f"The closest that {search.effort} search came:")
            print_code(search.partial_program)
    for rejection in dossier.rejections:
        say(f"Rejected {rejection.stage} from {rejection.origin}: {rejection.reason}", "dim")


def _print_commentary(dossier: "Dossier", commentary: "CommentaryRow") -> None:
    id, origin = commentary.id, commentary.origin
    say(f"\nCommentary from {commentary.credit_line}", "dim")
    sections = {
        "Chunks": [f"{x.name}: {x.goal}" for x in dossier.chunks if x.commentary_id == id],
        "Tactics": [
            tactic_lines(x.tactic, indent=5) for x in dossier.tactics if x.commentary_id == id
        ],
        "Steps": [x.text for x in dossier.steps if x.commentary_id == id],
    }
    for title, lines in sections.items():
        if lines:
            say(f"\n{title} from {origin}", "bold")
        for number, line in enumerate(lines, 1):
            say(f"{number:3}. {line}")
