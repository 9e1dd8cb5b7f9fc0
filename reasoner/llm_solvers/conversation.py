"""The conversation solver: a model runs code and submits programs until one fits the pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from dsl.programs import language_guide
from reasoner.checking import PairResult, check_program, rank_key
from reasoner.dsl_lookup import CORE, INDEX, glossary, look_up
from reasoner.hint_text import hint_text
from reasoner.llm_solvers.attribution import solver_name
from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.drafts import Draft, closest
from reasoner.llm_solvers.prompter import GREEDY, SAMPLING, Prompter
from reasoner.llm_solvers.replies import UnusableReply, read_code
from reasoner.llm_solvers.scratch import run_python
from reasoner.models import Message, Reply, Request, Role, Tool, ToolCall
from reasoner.prompts import likely_tokens, render
from reasoner.sandbox import confinement

SUBMIT = Tool(
    "submit_program",
    "Run a whole program on every training pair and test input, and see where it is wrong. "
    "A program that reproduces all the pairs is your answer, and ends the conversation.",
    "code",
)
RUN = Tool(
    "run_python",
    "Run a script and see what it prints. It has `train` (dicts of `input` and `output`), "
    "`test_inputs`, `show(grid)`, `np` and the DSL. Nothing is kept between calls.",
    "code",
)
LOOK_UP = Tool(
    "look_up",
    "Read the DSL reference. Give names for their full entries, words for the functions that "
    f"match, or `{INDEX}` for every name.",
    "query",
)

FIRST, LATER = "program", "later program"
"""The solvers that the first conversation's programs name, and those of the others."""

HINT_TOKENS = 3_000
PARTIAL_TOKENS = 800
CALLS_PER_TURN = 4


def converse(
    context: PromptContext,
    prompter: Prompter,
    turns: int,
    number: int = 0,
    earlier: Sequence[Draft] = (),
) -> list[Draft]:
    """Return the drafts of one conversation of at most `turns` replies.

    Conversation 0 starts from nothing. After it they alternate between seeking another rule than
    those of the `earlier` drafts, and mending the closest of them.
    """
    conversation = _Conversation(context, prompter, number)
    conversation.messages += [Message("system", _system()), _opening(context, number, earlier)]
    for remaining in reversed(range(turns)):
        if not conversation.take_turn(remaining):
            break
    return conversation.drafts


@dataclass
class _Conversation:
    context: PromptContext
    prompter: Prompter
    number: int
    messages: list[Message] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    reminded: bool = False

    @property
    def purpose(self) -> str:
        return f"conversation-{self.number + 1}"

    def take_turn(self, remaining: int) -> bool:
        """Ask for a reply and act on it. Return whether another could help."""
        request = Request(
            Role.SOLVER,
            tuple(self.messages),
            purpose=self.purpose,
            sample=self.number,
            temperature=SAMPLING if self.number else GREEDY,
            tools=_tools(),
        )
        reply = self.prompter.models.ask(request)
        if not reply.ok:
            self.prompter.reject(self.purpose, reply.problem, reply.model, reply.text)
            return False
        results = [
            Message("tool", self._result(call, reply.model, position), answers=call)
            for position, call in enumerate(reply.calls)
        ] or self._without_calls(reply)
        if not results or any(not draft.fault for draft in self.drafts):
            return False
        if remaining == 1:
            last = results.pop()
            text = f"{last.text}\n\nYour next reply is the last: submit your best program in it."
            results.append(Message(last.role, text, answers=last.answers))
        self.messages += [reply.message, *results]
        return True

    def _without_calls(self, reply: Reply) -> list[Message]:
        """Take a program in the reply's text as submitted. Lacking one, remind the model once."""
        try:
            return [Message("user", self._submit(read_code(reply.text), reply.model))]
        except UnusableReply as fault:
            self.prompter.reject(self.purpose, str(fault), reply.model, reply.text)
        reminded, self.reminded = self.reminded, True
        return [] if reminded else [Message("user", f"Nothing was run. Call `{SUBMIT.name}`.")]

    def _result(self, call: ToolCall, model: str, position: int) -> str:
        if position >= CALLS_PER_TURN:
            return f"Not run: a reply may make at most {CALLS_PER_TURN} calls."
        if call.name not in (tool.name for tool in _tools()):
            return f"There is no such tool. Call {' or '.join(tool.name for tool in _tools())}."
        if call.name == LOOK_UP.name:
            return look_up(call.argument)
        if call.name == RUN.name:
            return run_python(call.argument, self.context.puzzle)
        return self._submit(call.argument, model)

    def _submit(self, code: str, model: str) -> str:
        solver = solver_name(LATER if self.number else FIRST, model)
        self.drafts.append(draft := Draft.run(code, solver, self.context, self.number))
        if draft.fault:
            self.prompter.reject("program", draft.fault, model, draft.source)
        return render("submission", draft=draft)


def _tools() -> tuple[Tool, ...]:
    return (SUBMIT, LOOK_UP) if confinement.missing() else (SUBMIT, RUN, LOOK_UP)


def _system() -> str:
    return _instructions(python=not confinement.missing())


@cache
def _instructions(*, python: bool) -> str:
    guide = None if python else language_guide()
    return render("conversation_instructions", guide=guide, functions=glossary(CORE))


def _opening(context: PromptContext, number: int, earlier: Sequence[Draft]) -> Message:
    nearest = closest(earlier)
    to_mend = nearest if number % 2 == 0 and nearest and not nearest.verified else None
    best_of_each = (
        closest([one for one in earlier if one.sample == sample])
        for sample in sorted({one.sample for one in earlier})
    )
    text = render(
        "conversation",
        context=context,
        hints=hint_text(context.hints, HINT_TOKENS, standalone=False).text,
        partial=_partial_results(context),
        partial_functions=glossary(context.partial.functions if context.partial else ()),
        patterns=context.patterns if number else (),
        tried=[draft for draft in best_of_each if draft],
        to_mend=to_mend,
    )
    return Message("user", text)


def _partial_results(context: PromptContext) -> tuple[PairResult, ...]:
    """Return how the search's best program does, if it is short and beats doing nothing."""
    if context.partial is None or likely_tokens(context.partial.source) > PARTIAL_TOKENS:
        return ()
    results = check_program(context.partial, context.puzzle).pairs
    unchanged = [PairResult(pair, pair.input) for pair in context.puzzle.train]
    return results if rank_key(results) > rank_key(unchanged) else ()
