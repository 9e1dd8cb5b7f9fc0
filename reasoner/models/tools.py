"""The text protocol for tool calls, used wherever a provider's own tool calling is not.

The model writes `<name>`, the argument and `</name>`, and the results come back as a user's turn.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from reasoner.models.messages import Message, Request, Tool, ToolCall
from reasoner.prompts import render

_FENCED = re.compile(r"\s*```[^\n`]*\n(.*)```\s*", re.DOTALL)


def in_text(request: Request) -> Request:
    """Return the request with its tools, their calls and their results all written as text."""
    if not request.tools:
        return request
    system = "\n\n".join(filter(None, (request.system, render("tools", tools=request.tools))))
    return replace(
        request, messages=(Message("system", system), *_spelled(request.turns)), tools=()
    )


def calls_in(text: str, tools: Sequence[Tool]) -> tuple[ToolCall, ...]:
    """Return the calls that a reply spells out. A tag in mid-sentence is only a mention."""
    names = "|".join(re.escape(tool.name) for tool in tools)
    found = re.finditer(rf"^[ \t]*<({names})>(.*?)</\1>", text, re.DOTALL | re.MULTILINE)
    return tuple(ToolCall(one[1], _unfenced(one[2])) for one in found) if tools else ()


def _unfenced(argument: str) -> str:
    fenced = _FENCED.fullmatch(argument)
    return textwrap.dedent(fenced[1] if fenced else argument).strip()


def _spelled(turns: Iterable[Message]) -> Iterator[Message]:
    for role, run in groupby(turns, lambda turn: turn.role):
        if role == "tool":
            results = (
                _tagged(f"{one.answers.name}_result", one.text) for one in run if one.answers
            )
            yield Message("user", "\n\n".join(results))
            continue
        for turn in run:
            calls = (_tagged(call.name, call.argument) for call in turn.calls if turn.native)
            yield Message(role, "\n\n".join(filter(None, (turn.text, *calls))))


def _tagged(tag: str, text: str) -> str:
    return f"<{tag}>\n{text}\n</{tag}>"
