"""What it costs to check, run and trace a program, here and in the sandbox."""

import os
import time
from collections.abc import Callable

from dsl.programs import Program
from reasoner.sandbox import Sandbox

SOURCE = """\
def solver_virtual(I):
    x1 = as_objects(I, discard_background=False)
    x2 = color_filter(x1, BLACK)
    x3 = fix_last_argument(bordering, I)
    x4 = compose(logical_not, x3)
    x5 = keep_if_condition_and_flatten(x2, x4)
    O = fill(I, YELLOW, x5)
    return O
"""
GRID = tuple(
    tuple(3 * (row % 5 == 0 or column % 5 == 0) for column in range(30)) for row in range(30)
)
REPEATS = 500


def cpu_seconds() -> float:
    """Return the processor time of this process and of the workers that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def report(label: str, action: Callable[[int], object], repeats: int = REPEATS) -> None:
    """Print the action's mean cost."""
    start = cpu_seconds()
    for repeat in range(repeats):
        action(repeat)
    print(f"{label:<48}{1000 * (cpu_seconds() - start) / repeats:8.2f} ms")


def main() -> None:
    program = Program(SOURCE)
    identity = Program("def solver_virtual(I): return I")
    report("check and compile a new 7-statement program", lambda n: Program(f"{SOURCE}# {n}"))
    report("run it on a 30x30 grid", lambda _: program.run(GRID))
    report("trace it", lambda _: program.trace(GRID))
    report("run the identity", lambda _: identity.run(GRID))

    def sandboxed(grids: int) -> None:
        with Sandbox() as sandbox:
            sandbox.run(identity, [GRID] * grids)

    report("start a worker", lambda _: sandboxed(1), repeats=5)
    report("start a worker and run the identity 1,000 times", lambda _: sandboxed(1000), repeats=1)


if __name__ == "__main__":
    main()
