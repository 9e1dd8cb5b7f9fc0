"""The checks that run Parts 1 and 2 in the sandbox."""

from collections.abc import Iterator, Sequence

from dsl.programs import AnyProgram, Opaque, ProgramError, Trace, abbreviate
from dsl.programs.leniency import frozen
from dsl.task import Pair
from dsl.text import grid_difference
from reasoner.sandbox import shared_sandbox

CELLS_LISTED = 6

_FUNCTION = Opaque("function")


def faults(
    commented: AnyProgram | None, chunked: AnyProgram | None, pairs: Sequence[Pair]
) -> Iterator[str]:
    """Yield where either part fails a pair, and where a variable they share differs."""
    if not pairs:
        yield "There are no pairs to check the programs against"
    runs = []
    for part, program in enumerate((commented, chunked), 1):
        if program:
            traces, failure = _run(program, pairs)
            runs.append(traces)
            if failure:
                yield f"Part {part} fails {failure}"
    if len(runs) == 2:
        yield from changed_variables(*runs)


def changed_variables(before: Sequence[Trace], after: Sequence[Trace]) -> Iterator[str]:
    """Yield each variable that ends with another value in Part 2's traces than in Part 1's."""
    reported = set()
    for number, traces in enumerate(zip(before, after, strict=False), 1):
        old, new = map(_final_data, traces)
        for name, value in old.items():
            if name in new and name not in reported and new[name] != value:
                reported.add(name)
                yield (
                    f"Part 2 keeps the name {name} but not its value: on pair {number} it is "
                    f"{abbreviate(new[name])}, and in Part 1 {abbreviate(value)}"
                )


def _run(program: AnyProgram, pairs: Sequence[Pair]) -> tuple[list[Trace], str]:
    """Return the traces up to the first pair that fails, and what went wrong there."""
    traces = []
    for number, pair in enumerate(pairs, 1):
        try:
            traces.append(shared_sandbox().trace(program, pair.input))
        except ProgramError as error:
            return traces, f"pair {number}: {error}"
        if difference := grid_difference(traces[-1].output, pair.output, CELLS_LISTED):
            return traces, f"pair {number}: {difference}"
    return traces, ""


def _final_data(trace: Trace) -> dict[str, object]:
    """Return each variable's last value. Functions cannot be compared, so they are all alike."""
    return {
        v.name: _FUNCTION if v.type_name == "Function" else frozen(v.value) for v in trace.values
    }
