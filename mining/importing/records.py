"""From a row of a table, or a JSON object, to the items in it. Columns are known by their names."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from dsl.task import Pair
from mining.commentary.prose import Prose, advice
from mining.common.origins import Author
from mining.corpora import CorpusError
from mining.corpora.entries import GoodTask
from mining.corpora.parsing import looks_like_pair, looks_like_task, parse_pair, read_entry
from mining.importing.helpers import HelperModules
from mining.importing.items import MAX_EXTRA_PAIRS, Cause, Code, Item, Rejected
from reasoner.hints import Tactic

TASK_COLUMNS = ("task_id", "taskid", "task", "task_name", "problem_id", "puzzle_id", "arc_id")
ID_COLUMNS = (*TASK_COLUMNS, "uid", "id", "name")
CODE_COLUMNS = ("code", "program", "source", "source_code", "solution", "python", "completion")
TEXT_COLUMNS = ("description", "summary", "text", "rule", "explanation", "hint", "reasoning")

_CODE = re.compile(r"\bdef +\w+ *\(|\blambda\b[^\n]*:|\bexec\(")
_FENCED = re.compile(r"(?ms)^ *```[^\n]*\n(.*?)^ *```")
_FIXED_OPENING = re.compile(r"^[^.]{0,80}\.\.\.\s*")

Found = Item | Rejected


@dataclass(frozen=True)
class RecordReader:
    """Reads the records of one file."""

    known: Container[str]
    """The ids of the tasks."""
    helpers: HelperModules

    def items(self, value: object, place: str, ids: tuple[str, ...]) -> Iterator[Found]:
        """Yield what a value offers. `ids` may name its task, if it does not do so itself."""
        if isinstance(value, str):
            yield from self._record({"code" if _CODE.search(value) else "text": value}, place, ids)
        elif isinstance(value, list) and value and looks_like_pair(value[0]):
            yield from self._extra_pairs(value, place, ids)
        elif isinstance(value, list):
            for number, member in enumerate(value, 1):
                if isinstance(member, Mapping) or (ids and isinstance(member, str)):
                    yield from self.items(member, f"{place}, item {number}", ids)
        elif isinstance(value, Mapping) and any(_id(key) in self.known for key in value):
            for key, member in value.items():
                yield from self.items(member, f"{place}, {key}", (_id(key),))
        elif isinstance(value, Mapping):
            record = {
                "_".join(re.findall(r"\w+", str(key).lower())): one for key, one in value.items()
            }
            yield from self._record(record, place, ids)

    def _record(
        self, record: Mapping[str, object], place: str, given: tuple[str, ...]
    ) -> Iterator[Found]:
        named = [
            _id(record[name]) for name in ID_COLUMNS if isinstance(record.get(name), str | int)
        ]
        others = (_id(one) for one in record.values() if isinstance(one, str) and len(one) < 80)
        ids = tuple(filter(None, (*named, *given, *(id for id in others if id in self.known))))
        code = next(filter(None, (_code(record.get(name)) for name in CODE_COLUMNS)), None)
        if (
            code
            and not looks_like_task(record)
            and not any(name in record for name in TASK_COLUMNS)
        ):
            ids = tuple(id for id in ids if id in self.known)  # The rest number the programs.
        item = Item(place, ids, written_by=Author.MODEL if record.get("model") else None)
        if _is_marked_wrong(record):
            reason = "its own flags say that it fails a training pair"
            yield Rejected(next(iter(ids), ""), place, reason, Cause.MARKED_WRONG.value)
            return
        if code:
            code_item = replace(
                item, code=Code(code, helpers=self.helpers), prose=_prose(record, False)
            )
            found: list[Found] = [code_item]
        elif isinstance(descriptions := record.get("descriptions"), Mapping):
            found = list(_described_by_people(descriptions, item))
        elif ids and (prose := _prose(record, not looks_like_task(record))):
            found = [replace(item, prose=prose)]
        else:
            found = []
        if looks_like_task(record):
            entry = read_entry(record, next(iter(ids), ""), place)
            if isinstance(entry, GoodTask):
                found = [_about(entry, one) if isinstance(one, Item) else one for one in found]
                if not found:
                    found += self._extra_pairs(list(entry.extra_pairs), place, ids)
            elif not any(id in self.known for id in ids):
                found = [Rejected(entry.id, place, f"its task: {entry.reason}") for _ in found]
        yield from found

    def _extra_pairs(
        self, values: list[object], place: str, ids: tuple[str, ...]
    ) -> Iterator[Item]:
        if any(id in self.known for id in ids) and (pairs := extra_pairs_in(values)):
            yield Item(place, ids, extra_pairs=pairs)


def extra_pairs_in(values: Iterable[object]) -> tuple[Pair, ...]:
    """Return the first `MAX_EXTRA_PAIRS` of some unparsed pairs that are good ones."""

    def good() -> Iterator[Pair]:
        for value in values:
            with suppress(CorpusError):
                yield parse_pair(value, "extra pair")

    return tuple(islice(good(), MAX_EXTRA_PAIRS))


def _about(entry: GoodTask, item: Item) -> Item:
    """Return an item with the task that its record spells out. A generated one is no other."""
    if made := entry.parentage:
        item = replace(item, ids=item.ids[:1], license=made.license)
    return replace(item, own_task=entry)


def _id(value: object) -> str:
    return str(value).strip().removesuffix(".json")


def _code(value: object) -> str | None:
    """Return the code in a value: all of it or, in a model's reply, its fenced definitions."""
    if not isinstance(value, str) or not _CODE.search(value):
        return None
    return "\n\n".join(filter(_CODE.search, _FENCED.findall(value))) or value


def _is_marked_wrong(record: Mapping[str, object]) -> bool:
    flags = (
        one for name, one in record.items() if "correct" in name.split("_") and "train" in name
    )
    return any(one is False or (isinstance(one, list) and False in one) for one in flags)


def _prose(record: Mapping[str, object], from_any_column: bool) -> Prose:
    """Return the words in a record: in the usual columns, or else perhaps its longest sentence."""
    prose = Prose(
        description=next(filter(None, (_text(record.get(name)) for name in TEXT_COLUMNS)), ""),
        title=_text(record.get("title")),
        concepts=_texts(record.get("concepts"), separator=","),
        steps=_texts(record.get("steps"), separator="\n"),
        tactics=tuple(_lesson(record)),
    )
    if prose or not from_any_column:
        return prose
    sentences = (
        text for text in map(_text, record.values()) if len(re.findall(r"[^\W\d]{2,} ", text)) > 1
    )
    return Prose(max(sentences, key=len, default=""))


def _lesson(record: Mapping[str, object]) -> Iterator[Tactic]:
    if suggestion := _text(record.get("suggestion")):
        yield advice(suggestion, use_when=_text(record.get("situation")))


def _described_by_people(descriptions: Mapping[str, object], item: Item) -> Iterator[Found]:
    """Yield LARC's descriptions, less those that their own author could not follow."""
    for key, one in descriptions.items():
        if not isinstance(one, Mapping):
            continue
        place = f"{item.place}, {key}"
        do, see, grid = (
            _FIXED_OPENING.sub("", _text(one.get(f"{part}_description")))
            for part in ("do", "see", "grid")
        )
        builds = one.get("builds") or {}
        tries = builds.values() if isinstance(builds, Mapping) else builds
        followed = any(isinstance(build, Mapping) and build.get("success") for build in tries)
        if not do or (one.get("succeeded_verification") is False and not followed):
            reason = "its author could not follow it" if do else "it is empty"
            yield Rejected(next(iter(item.ids), ""), place, reason, Cause.MARKED_WRONG.value)
            continue
        flags = () if followed else ("No other person is known to have followed it",)
        tactic = advice(do, use_when=see)
        prose = Prose(
            do, tactics=(tactic,), input_description=see, output_description=grid, flags=flags
        )
        yield replace(item, place=place, prose=prose, written_by=Author.PEOPLE)


def _text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def _texts(value: object, separator: str) -> tuple[str, ...]:
    members = value.split(separator) if isinstance(value, str) else value
    texts = (
        " ".join(filter(None, map(_text, one.values()))) if isinstance(one, Mapping) else _text(one)
        for one in (members if isinstance(members, list) else ())
    )
    return tuple(filter(None, texts))
