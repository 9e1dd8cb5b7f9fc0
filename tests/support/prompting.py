"""A tiny puzzle for the model solvers, and replies to it."""

from dsl.programs import Program
from dsl.task import Pair, Puzzle
from dsl.text import grid_text
from reasoner.hints import Chunk, Hint, Hints, Tactic
from reasoner.llm_solvers.prompter import Prompter
from tests.support.models import scripted_models


def grid(text):
    """`grid("12/34")` has two rows."""
    return tuple(tuple(map(int, row)) for row in text.split("/"))


def fenced(rows):
    return f"So:\n```\n{grid_text(rows)}\n```"


def shown(rows):
    """A grid as the prompts write it."""
    return "\n".join(" ".join(map(str, row)) for row in rows)


def code(expression):
    return f"```python\ndef solver_virtual(I):\n    return {expression}\n```"


def call(tool, argument):
    """A tool call in the text protocol."""
    return f"<{tool}>\n{argument}\n</{tool}>"


def submit(expression, rule="Some rule."):
    return call(
        "submit_program", f'def solver_virtual(I):\n    """{rule}"""\n    return {expression}'
    )


def prompting(script):
    """Return `(prompter, provider)`."""
    models, provider = scripted_models(script)
    return Prompter(models), provider


UPSIDE_DOWN = Puzzle(
    (Pair(grid("123/456"), grid("456/123")), Pair(grid("700/080"), grid("080/700"))),
    (grid("990/001"),),
)
ANSWER = grid("001/990")

HINTS = Hints(
    (
        Hint(
            source="a-stored-task",
            score=1.0,
            reasons=(),
            program=Program("def solver_virtual(I):\n    return rot180(I)\n"),
            pair=Pair(grid("12"), grid("21")),
            tactics=(Tactic("Try a turn", "When shapes keep their size, turn them.", ("rot180",)),),
            steps=("Turn the grid half way round.",),
            chunks=(
                Chunk("topple", "def topple(grid):\n    return backwards(grid)", "Topple a grid."),
                Chunk("backwards", "def backwards(rows):\n    return rows[::-1]"),
                Chunk("idle", "def idle(grid):\n    return grid"),
            ),
        ),
    )
)
