"""The instruction solver: state the rule in words, test it on the pairs, revise it, follow it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from dsl.task import Pair
from reasoner.checking import PairResult, rank_key
from reasoner.llm_solvers.attribution import grid_candidates
from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.grid_replies import read_grid
from reasoner.llm_solvers.prompter import SAMPLING, Prompter, prompt
from reasoner.llm_solvers.replies import read_tagged
from reasoner.models import Request, Role
from reasoner.solution import Candidate

REVISED = 2
POOLED = 3
FOLLOWED = 2
"""How many of the best rules are revised, are pooled into one, and answer the test."""


@dataclass(frozen=True)
class ScoredRule:
    """Instructions in plain language, and what following them made of each training pair."""

    text: str
    trials: tuple[PairResult, ...]

    @property
    def perfect(self) -> bool:
        """Whether it led to every training output."""
        return all(trial.exact for trial in self.trials)

    @property
    def support(self) -> float:
        """The share of pairs that it got right, counting one more that it may not."""
        return sum(trial.exact for trial in self.trials) / (len(self.trials) + 1)


def follow_instructions(context: PromptContext, prompter: Prompter, drafts: int) -> list[Candidate]:
    """Return the answers of the best rules. A perfect rule ends the search for better ones."""
    ask = partial(prompt, Role.SOLVER, context=context, temperature=SAMPLING)
    extend = partial(_with_new_rules, context.puzzle.train, prompter)
    rules = extend([], [ask("rule", sample=sample) for sample in range(drafts)])
    if rules and not rules[0].perfect:
        rules = extend(rules, [ask("rule_revision", rule=rule) for rule in rules[:REVISED]])
    if len(rules) > 1 and not rules[0].perfect:
        rules = extend(rules, [ask("rule_pooling", rules=rules[:POOLED])])
    return _answers(context, prompter, rules[:FOLLOWED])


def _with_new_rules(
    pairs: Sequence[Pair], prompter: Prompter, rules: list[ScoredRule], requests: list[Request]
) -> list[ScoredRule]:
    """Return the rules so far and those that the requests bring, best first."""
    answers = prompter.ask(requests, partial(read_tagged, "rule"))
    known = {rule.text for rule in rules}
    written = dict.fromkeys(answer.value for answer in answers if answer)
    new = _tried([text for text in written if text not in known], pairs, prompter)
    return sorted(rules + new, key=lambda rule: rank_key(rule.trials), reverse=True)


def _tried(texts: Sequence[str], pairs: Sequence[Pair], prompter: Prompter) -> list[ScoredRule]:
    # The hints stay out of these prompts: they were drawn from the very output that is hidden.
    requests = [
        prompt(
            Role.SOLVER,
            "rule_check",
            rule=text,
            pairs=[other for other in pairs if other != hidden],
            test_input=hidden.input,
        )
        for text in texts
        for hidden in pairs
    ]
    results = (answer.value if answer else None for answer in prompter.ask(requests, read_grid))
    return [
        ScoredRule(text, tuple(PairResult(pair, next(results)) for pair in pairs)) for text in texts
    ]


def _answers(
    context: PromptContext, prompter: Prompter, rules: Sequence[ScoredRule]
) -> list[Candidate]:
    test_inputs = context.puzzle.test_inputs
    requests = [
        prompt(Role.SOLVER, "rule_answer", context=context, rule=rule.text, test_input=grid)
        for rule in rules
        for grid in test_inputs
    ]
    count = len(test_inputs)
    answers = [
        answer and replace(answer, support=rules[position // count].support)
        for position, answer in enumerate(prompter.ask(requests, read_grid))
    ]
    by_input = [[*filter(None, answers[index::count])] for index in range(count)]
    return grid_candidates(context, "instructions", by_input)
