"""The intermediate representation: one tree for every program, whoever wrote it.

`parse` and `body_of` make trees of source and of programs, `str` and `program_of` print them, and
`reads`, `writes` and `needed_for` give their data flow.
"""

from dsl.ir.building import (
    INPUT,
    OUTPUT,
    abstraction,
    assign,
    branch,
    call,
    comprehension,
    direction,
    expression,
    literal,
    loop,
    rename,
    replace,
    returning,
    substitute,
)
from dsl.ir.dataflow import mutates, names_in, needed_for, writes
from dsl.ir.naming import fresh_name
from dsl.ir.nodes import Assign, Body, Call, Constant, Function, Keyword, Name, Node, Syntax, Target
from dsl.ir.normal_form import flatten
from dsl.ir.parser import from_python, parse, parse_expression
from dsl.ir.solvers import body_of, compose, function, program_of, source_of
from dsl.ir.types import Type, type_of, type_of_value

__all__ = [
    "INPUT",
    "OUTPUT",
    "Assign",
    "Body",
    "Call",
    "Constant",
    "Function",
    "Keyword",
    "Name",
    "Node",
    "Syntax",
    "Target",
    "Type",
    "abstraction",
    "assign",
    "body_of",
    "branch",
    "call",
    "compose",
    "comprehension",
    "direction",
    "expression",
    "flatten",
    "fresh_name",
    "from_python",
    "function",
    "literal",
    "loop",
    "mutates",
    "names_in",
    "needed_for",
    "parse",
    "parse_expression",
    "program_of",
    "rename",
    "replace",
    "returning",
    "source_of",
    "substitute",
    "type_of",
    "type_of_value",
    "writes",
]
