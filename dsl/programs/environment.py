"""The names that a program finds defined when it starts."""

from collections.abc import Mapping
from functools import cache
from types import SimpleNamespace

from dsl.constants import CONSTANTS
from dsl.programs.leniency import lenient
from dsl.programs.stdlib import BUILTINS, EXCEPTIONS, IMPORTABLE, MODULES
from dsl.vocabulary import functions


@cache
def predefined() -> Mapping[str, object]:
    """Return every predefined name. Where two sources share a name, the DSL has it."""
    members = {name: value for module in MODULES.values() for name, value in module.items()}
    modules = {name: _stand_in(name) for name in MODULES}
    vocabulary = {name: lenient(function) for name, function in functions().items()}
    return {
        **members,
        **modules,
        **BUILTINS,
        **EXCEPTIONS,
        **CONSTANTS,
        **vocabulary,
        "__import__": _stand_in,
    }


def _stand_in(module: str, *_: object) -> SimpleNamespace:
    """Answer an `import` statement with the module's listed names, importing nothing."""
    return SimpleNamespace(**IMPORTABLE[module])
