import ast
from contextlib import suppress
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dsl.programs import Program, ProgramError, canonical_source, language_guide
from dsl.programs.environment import predefined
from dsl.programs.stdlib import ATTRIBUTES, MODULES
from dsl.programs.syntax import MAX_CHARACTERS
from dsl.vocabulary import functions
from tests.support.programs import FILL_HOLES, RING, evaluate, solver

NATURAL = '''
"""Keeps the commonest color of each row."""
from __future__ import annotations
import math
import itertools as it
from collections import Counter, deque
from typing import List, Optional
from dsl import *
from .constants import *

Rows = List[List[int]]
EMPTY: Optional[Shade] = BLACK

def _commonest(row: np.ndarray, *, skip: "Shade" = EMPTY) -> Whatever:
    """Return the commonest color."""
    try:
        (color, _), *_rest = Counter(c for c in row if c != skip).most_common()
    except ValueError as error:
        print(f"nothing in {row!r:>10}: {error}", end="")
        return skip
    return color

def solver_virtual(I: Grid) -> Grid:
    out: Rows
    out = []
    queue = deque(I)
    while queue:
        if (color := _commonest(queue.popleft())) is not None:
            out.append(list(it.repeat(color, math.isqrt(4))))
    assert len(out) == len(I), "one row each"
    return dict(I=I, out=out, O=out)

if __name__ == "__main__":
    import json
    print(solver_virtual(json.load(open("task.json"))))
'''


def test_what_a_model_naturally_writes_runs():
    assert Program(NATURAL).run(((1, 2, 2), (0, 0, 0))) == ((2, 2), (0, 0))


@pytest.mark.parametrize(
    ("prelude", "expression", "value"),
    [
        ("", "Counter('aab').most_common(1)", [("a", 2)]),
        ("", "math.gcd(4, 6), deepcopy([1])", (2, [1])),
        ("from itertools import chain", "list(chain.from_iterable(I))[:2]", [0, 3]),
        ("", "chain(str, abs, int)('-2')", "2"),
        ("from math import *", "floor(pi)", 3),
        ("import copy", "copy.deepcopy([[1]])", [[1]]),
        ("def cells():\n    yield 1\n    yield from (2, 3)", "list(cells())", [1, 2, 3]),
        ("def mark():\n    global seen\n    seen = 7", "mark() or seen", 7),
        ("", "f'{RED} is {RED:d}'", "RED is 2"),
    ],
)
def test_listed_names_work_with_or_without_an_import(prelude, expression, value):
    assert evaluate(expression, prelude) == value


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import os", "os cannot be imported"),
        ("import math, sys", "sys cannot be imported"),
        ("from . import math", ". cannot be imported"),
        ("import numpy as np", "numpy is unavailable"),
        ("np.array(I)", "numpy is unavailable"),
        ("import dsl", "needs no import"),
        ("from dsl import fill as paint", "cannot be renamed"),
        ("from collections import namedtuple", "collections.namedtuple is not available"),
        ("from typing import sys", "typing.sys is not available"),
        ("import math as __builtins__", "two underscores"),
        ("__import__('os')", "two underscores"),
        ("def __record__(): pass", "two underscores"),
        ("I.__class__", ".__class__ is not allowed"),
        ("_\uff3fbuiltins__", "two underscores"),
        ("f'{fill.__globals__}'", ".__globals__ is not allowed"),
        ("f'{1:{fill.__name__}}'", ".__name__ is not allowed"),
        ("(x for x in I).gi_frame", ".gi_frame is not allowed"),
        ("'{0.__class__}'.format(I)", "use an f-string"),
        ("str.format_map('', {})", "use an f-string"),
        ("int.mro()", ".mro is not allowed"),
        ("math.pi = 3", "attributes cannot be changed"),
        ("del math.pi", "attributes cannot be changed"),
        ("lambda x=I.__class__: x", ".__class__ is not allowed"),
        ("class Box: pass", "`class` is not part"),
        ("with I: pass", "`with` is not part"),
        ("async def f(): pass", "`async def` is not part"),
        ("str(b'', 'idna')", "bytes are not part"),
        ("GRAY", "the colors 0 to 9 are BLACK, BLUE, RED, GREEN, YELLOW, GREY"),
        ("Color.RED", "write RED by itself"),
        ("math.exp(1)", "math.exp is not available"),
        ("I.shape", "plain tuples and frozensets"),
        ("fil(I)", "did you mean fill?"),
        ("x = (", "never closed"),
        ("break", "outside loop"),
        *(
            (f"{name}(I)", f"{name} is not defined")
            for name in ("open", "eval", "exec", "getattr", "type", "vars", "globals", "object")
        ),
    ],
)
def test_what_lies_outside_the_language_is_refused_with_its_line(line, cause):
    with pytest.raises(ProgramError) as refusal:
        solver(f"x = 1\n{line}")
    assert cause in str(refusal.value)
    assert refusal.value.line == 3


def test_decorators_and_class_patterns_are_refused():
    with pytest.raises(ProgramError, match="decorators"):
        Program("@identity\ndef solver_virtual(I): return I")
    with pytest.raises(ProgramError, match="`match` is not part"):
        solver("match I:\n    case tuple(__class__=kind): return kind")


def test_annotations_are_never_evaluated():
    program = Program(
        "def solver_virtual(I: 1 / 0) -> I.__class__:\n    x: 1 / 0 = I\n    return x"
    )
    assert program.run(RING) == RING


def test_a_name_bound_in_another_scope_is_still_unknown():
    with pytest.raises(ProgramError, match="line 2: open is not defined"):
        Program("def helper(open): return [open for open in open]\nsolver_virtual = open")


@pytest.mark.parametrize("counter", ["Counter", "collections.Counter", "Counter[int]"])
def test_an_unbound_copy_does_not_hand_out_type(counter):
    assert evaluate(f"{counter}.copy({counter}('aab'))") == {"a": 2, "b": 1}
    with pytest.raises(ProgramError, match="not iterable"):
        evaluate(f"{counter}.copy(int)")


@pytest.mark.parametrize("deepcopy", ["deepcopy", "copy.deepcopy"])
def test_deepcopy_takes_no_memo_that_could_steer_getattr(deepcopy):
    with pytest.raises(ProgramError, match="takes 1 positional argument"):
        evaluate(f"{deepcopy}(list.append, dict())")


def test_only_vetted_python_functions_act_for_a_program():
    """Such a function reads attributes past the allow-list, so read a new one before adding it."""
    values = [v for name, v in predefined().items() if name not in functions()]
    values += [getattr(v, name) for v in values for name in ATTRIBUTES if hasattr(v, name)]
    found = (v for v in values if isinstance(v, FunctionType | MethodType))
    counting = ("elements", "fromkeys", "most_common", "subtract", "total", "update")
    assert {f"{v.__module__}.{v.__name__}" for v in found} == {
        *(f"collections.{name}" for name in counting),
        *(f"dsl.programs.stdlib.{name}" for name in ("_ignore", "copy", "deepcopy")),
        *("copy.copy", "dsl.programs.environment._stand_in"),
    }


def test_no_chain_of_allowed_attributes_reaches_the_interpreter():
    values = [*predefined().values(), (x for x in ()), ValueError(), [], {}, "", 1, range(1)]
    for _ in range(3):
        values = [getattr(v, name) for v in values for name in ATTRIBUTES if hasattr(v, name)]
        assert not any(isinstance(value, FrameType | CodeType | ModuleType) for value in values)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("#" * (MAX_CHARACTERS + 1), "limit of 100,000 characters"),
        ("x = " + "[" * 150 + "]" * 150, "limit of 100 levels"),
        ("x = 1" + "+1" * 40_000, "limit of 100 levels"),
        ("x = " + "-" * 40_000 + "1", "limit of 100 levels"),
        ("x = " + "(" * 5_000, "too many nested"),
        ("x = '\0'", "null bytes"),
        ("x = '\ud800'", "not text"),
    ],
    ids=["long", "deep", "sum", "signs", "parentheses", "null", "surrogate"],
)
def test_text_beyond_the_limits_is_refused(source, cause):
    with pytest.raises(ProgramError, match=cause):
        Program(source)


def test_the_guide_names_what_is_and_is_not_there():
    guide = language_guide()
    assert "numpy is unavailable" in guide
    assert all(name in guide for module in MODULES.values() for name in module)


FRAGMENTS = [
    *"()[]{},.:=*#'\"\\ \n\r\t\f@é\0",
    "__",
    "lambda ",
    "import ",
    " for x in ",
    ":=",
    "f'",
]
edits = st.tuples(st.integers(0, 900), st.integers(0, 6), st.sampled_from(["", *FRAGMENTS]))


@settings(max_examples=300)
@given(st.sampled_from([FILL_HOLES, NATURAL]), st.lists(edits, max_size=3))
def test_damaged_source_is_refused_in_one_line_or_is_a_sound_program(source, changes):
    for start, length, text in changes:
        start %= len(source)
        source = source[:start] + text + source[start + length :]
    try:
        program = Program(source)
    except ProgramError as error:
        refusal = str(error)
    else:
        assert canonical_source(program.with_keywords()) == canonical_source(program)
        return
    assert len(refusal.splitlines()) == 1


@given(st.text())
def test_arbitrary_text_is_no_program(text):
    with pytest.raises(ProgramError):
        Program(text)


expressions = st.recursive(
    st.sampled_from(["I", "RED", "fill", "I.count", "I.__class__", "I.gi_frame", "__builtins__"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *("({}, {})", "{}[{}]", "{}({})", "{}(x={})", "{}(*{})", "{{{}: {}}}", "({} + {})"),
                *("(lambda x={}: {})", "[{} for x in {}]", "[1 for x in {} if {}]", "I[{}:{}]"),
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=5,
)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@settings(max_examples=200)
@given(expressions)
def test_a_forbidden_name_is_found_wherever_it_stands(expression):
    ast.parse(expression)
    accepted = False
    with suppress(ProgramError):
        accepted = bool(solver(f"return {expression}"))
    assert accepted == ("_" not in expression)
