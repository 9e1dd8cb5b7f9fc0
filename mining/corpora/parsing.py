"""From one record to a task.

A record gives its pairs in one of three ways: `train` and `test`; `train`, `test_input` and
`expected_output`; or `examples` alone, of which the first few become the task.
"""

import sys
from collections.abc import Mapping, Sequence
from numbers import Real

from dsl.task import Pair, Task
from dsl.types import Grid
from mining.common.textfiles import valid_unicode
from mining.corpora.entries import BadTask, CorpusError, Entry, GoodTask, Parentage
from mining.corpora.grids import decoded, field, parse_grid
from mining.corpora.splits import says_evaluation

MAX_PAIRS = 1000
"""The most training pairs, or test inputs, in one task."""
EXAMPLES_USED = 5
"""How many `examples` make a task of ARC's usual size. The last of them is its test."""

PAIR_KEYS = ("train", "test", "examples")


def looks_like_task(value: object) -> bool:
    """Return whether a value is meant as a task, be it a good one or not."""
    return isinstance(value, Mapping) and any(
        str(key).strip().lower() in PAIR_KEYS and _could_be_pairs(pairs)
        for key, pairs in value.items()
    )


def looks_like_pair(value: object) -> bool:
    """Return whether a value has an input grid of its own."""
    return isinstance(value, Mapping) and any(
        str(key).strip().lower() == "input" and _is_list(grid) for key, grid in value.items()
    )


def read_entry(value: object, id: str, place: str, answers: object = None) -> Entry:
    """Return the task in a record, or what is wrong with it."""
    try:
        value = decoded(value, "the task")
        task = parse_task(value, valid_unicode(id), answers)
        extra = _pairs(value, "arc-gen") or _pairs(value, "examples")[len(task.pairs) :]
        return GoodTask(task, place, _says_held_out(value), extra, _parentage(value))
    except CorpusError as error:
        return BadTask(id, place, str(error))


def check_entry(task: Task, place: str) -> Entry:
    """Return a task that was made in Python, or what is wrong with it by the rules for files."""

    def rows(grid: Grid | None) -> object:
        return grid and list(map(list, grid))

    value = {
        "train": [{"input": rows(pair.input), "output": rows(pair.output)} for pair in task.train],
        "test": [{"input": rows(grid)} for grid in task.test_inputs],
    }
    return read_entry(value, str(task.id), place, list(map(rows, task.test_outputs)))


def parse_task(value: object, id: str, answers: object = None) -> Task:
    """Return the task in a record. `answers` are test outputs kept apart, as Kaggle does."""
    if not isinstance(value, Mapping):
        raise CorpusError(f"expected an object with 'train' and 'test', found {value!r:.40}")
    train, test = _train_and_test(value)
    if not train:
        raise CorpusError("no training pairs under 'train'")
    for part, pairs in (("train", train), ("test", test)):
        if len(pairs) > MAX_PAIRS:
            raise CorpusError(f"'{part}' has {len(pairs)} pairs, over the limit of {MAX_PAIRS}")
    examples = tuple(parse_pair(pair, f"train pair {n}") for n, pair in enumerate(train, 1))
    tests = {f"test pair {n}": _sides(pair, f"test pair {n}") for n, pair in enumerate(test, 1)}
    inputs = tuple(_grid(given, "input", where) for where, (given, _) in tests.items())
    if answers is None:
        answers = [answer for _, answer in tests.values()]
    if not isinstance(answers, list) or len(answers) != len(inputs):
        raise CorpusError(f"expected {len(inputs)} solutions, one for each test input")
    outputs = tuple(
        None if answer in (None, "", [], [[]]) else _grid(answer, "output", where)
        for where, answer in zip(tests, answers, strict=True)
    )
    return Task(id, examples, inputs, outputs)


def parse_pair(pair: object, where: str) -> Pair:
    """Return the pair in `{"input": …, "output": …}` or `[input, output]`."""
    given, answer = _sides(pair, where)
    return Pair(_grid(given, "input", where), _grid(answer, "output", where))


def _says_held_out(record: object) -> bool:
    """Go by a `split` column, or by the columns of arcmine's own exports."""
    exported = field(record, "gives_hints") is False or bool(field(record, "evaluation_in"))
    return exported or says_evaluation(str(field(record, "split")))


def _parentage(record: object) -> Parentage | None:
    """Go by the columns that `generate` writes, and that arcmine's own exports keep."""

    def texts(value: object) -> tuple[str, ...]:
        members = value if isinstance(value, list) else [value]
        return tuple(sys.intern(valid_unicode(one)) for one in members if isinstance(one, str))

    if not (parents := tuple(filter(None, texts(field(record, "parents"))))):
        return None
    marks, licenses = (texts(field(record, key)) for key in ("parent_marks", "license"))
    return Parentage(parents, marks, " AND ".join(licenses))


def _train_and_test(record: object) -> tuple[Sequence[object], Sequence[object]]:
    train, test = _pairs(record, "train"), _pairs(record, "test")
    if not test and (given := field(record, "test_input")):
        test = [[given, field(record, "expected_output")]]
    if train or not (examples := _pairs(record, "examples")):
        return train, test
    if test:
        return examples, test
    if len(examples) == 1:
        raise CorpusError("one pair makes no task, which needs one to learn from and one to test")
    *train, last = examples[:EXAMPLES_USED]
    return train, [last]


def _pairs(record: object, key: str) -> Sequence[object]:
    """Return the pairs under a key, given as a list, as one pair, or as a list for each side."""
    pairs = decoded(field(record, key), f"'{key}'") or []
    if isinstance(pairs, Mapping):
        inputs, outputs = field(pairs, "input"), field(pairs, "output")
        match inputs, outputs:
            case [[[*_], *_], *_] as grids, None:
                return [[grid, None] for grid in grids]
            case [[[*_], *_], *_] as grids, list(answers) if len(grids) == len(answers):
                return list(map(list, zip(grids, answers, strict=True)))
        return [pairs]
    if not isinstance(pairs, list):
        raise CorpusError(f"'{key}' should be a list of pairs, not {pairs!r:.40}")
    return pairs


def _sides(pair: object, where: str) -> tuple[object, object]:
    match decoded(pair, where):
        case [given, answer]:
            return given, answer
        case record:
            return field(record, "input"), field(record, "output")


def _grid(value: object, side: str, where: str) -> Grid:
    if value is None:
        raise CorpusError(f"{where}: no '{side}'")
    return parse_grid(value, f"{where} {side}")


def _could_be_pairs(value: object) -> bool:
    """Tell a task's `train` from that of another file: a count, ids, losses or whole tasks."""
    if not isinstance(value, list):
        return looks_like_pair(value) or _is_list(value)
    return not any(
        isinstance(item, Real) or (isinstance(item, str) and item[:1] != "{") or _has_train(item)
        for item in value
    )


def _has_train(value: object) -> bool:
    return isinstance(value, Mapping) and "train" in value


def _is_list(value: object) -> bool:
    return isinstance(value, list) or (isinstance(value, str) and value.lstrip()[:1] in ("[", "{"))
