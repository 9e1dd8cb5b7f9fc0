"""Running program trees in this process: plainly, metered, or memoized."""

from reasoner.interpreter.evaluation import as_function, evaluate
from reasoner.interpreter.memoizing import MemoInterpreter, Value
from reasoner.interpreter.metering import is_meterable, metered_call, metered_run

__all__ = [
    "MemoInterpreter",
    "Value",
    "as_function",
    "evaluate",
    "is_meterable",
    "metered_call",
    "metered_run",
]
