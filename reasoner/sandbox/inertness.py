"""Telling code that leaves its process as it found it, and so may share one with its like.

Forking for each program costs more than running most of them. This allow-list lets the wrong rows
of a table be weeded out together. It guards no files: the shared process is confined as ever.
"""

import ast
import builtins
from collections.abc import Iterable

from dsl.programs.stdlib import ATTRIBUTES, BUILTINS, EXCEPTIONS, IMPORTABLE, TYPING

_ARRAY_NAMES = """
    T abs all any append arange argmax argmin argsort argwhere array array_equal asarray astype
    bincount binary_dilation binary_erosion binary_fill_holes block bool_ clip column_stack
    concatenate count_nonzero cumsum delete diag diff dtype empty empty_like eye fill find_objects
    flat flatten flip fliplr flipud full full_like hstack indices insert int32 int64 int8 isin item
    ix_ kron label logical_and logical_not logical_or max maximum mean min minimum ndarray
    ndenumerate ndim ndimage ndindex newaxis nonzero ones ones_like pad ravel repeat reshape roll
    rot90 shape size sort stack sum swapaxes tile tolist transpose tril triu uint8 unique
    unravel_index vstack where zeros zeros_like
"""
_ATTRIBUTES = ATTRIBUTES | TYPING.keys() | set(_ARRAY_NAMES.split())
_MODULES = {*IMPORTABLE, "numpy", "scipy", "scipy.ndimage"}
_BARRED = vars(builtins).keys() - BUILTINS.keys() - EXCEPTIONS.keys() - {"input"}


def is_inert(nodes: Iterable[ast.AST]) -> bool:
    """Return whether code, as all the nodes of its tree, can change only values that it made."""
    return all(map(_is_harmless, nodes))


def _is_harmless(node: ast.AST) -> bool:
    match node:
        case ast.Name(name):
            return name not in _BARRED and not name.startswith("__")
        case ast.Attribute(_, name, context):
            return name in _ATTRIBUTES and isinstance(context, ast.Load)
        case ast.Import(names):
            return all(alias.name in _MODULES for alias in names)
        case ast.ImportFrom(module, names):
            return module in _MODULES and all(alias.name in _ATTRIBUTES for alias in names)
        case ast.Yield() | ast.YieldFrom() | ast.ClassDef() | ast.Match():
            return False
    return True
