"""Reading the two YAML parts, also when they only look like YAML."""

import re
from collections.abc import Mapping

import yaml

from mining.commentary.errors import CommentaryError
from mining.commentary.knowledge import knowledge_tags
from mining.common.records import Step
from reasoner.hints import Tactic

_Fields = Mapping[str, object]

_TACTIC_KEYS = ("heading", "description", "use_when", "core_knowledge", "dsl_functions")
_STEP_KEYS = ("text", "tactic_used", "core_knowledge", "variables_input", "variables_output")
_OUTER_KEYS = ("tactics", "input", "steps", "output")
_KEYED_LINE = re.compile(r"\s*(- +)?\**([A-Za-z_ ]+?)\** *:(.*)")
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_NOTHING = ("", "none", "null", "n/a", "~")

# The base loaders make only strings, lists and mappings, so "No" stays a word.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def tactics_of(text: str) -> tuple[Tactic, ...]:
    """Return the tactics in Part 3."""
    _, entries = _read(text, "tactics", _TACTIC_KEYS)
    if not entries:
        raise CommentaryError("Part 3 holds no tactics")
    return tuple(
        Tactic(
            heading=_prose(entry.get("heading")),
            description=_prose(entry.get("description")),
            dsl_functions=_names(entry.get("dsl_functions")),
            use_when=_cue(entry.get("use_when")),
            core_knowledge=knowledge_tags(_items(entry.get("core_knowledge"))),
        )
        for entry in entries
    )


def description_of(text: str) -> tuple[str, tuple[Step, ...], str]:
    """Return Part 4's input description, steps and output description."""
    outer, entries = _read(text, "steps", _STEP_KEYS)
    if not entries:
        raise CommentaryError("Part 4 holds no steps")
    steps = tuple(
        Step(
            text=_prose(entry.get("text")),
            tactic_used=_prose(entry.get("tactic_used")),
            core_knowledge=knowledge_tags(_items(entry.get("core_knowledge"))),
            variables_input=_names(entry.get("variables_input")),
            variables_output=_names(entry.get("variables_output")),
        )
        for entry in entries
    )
    return _prose(outer.get("input")), steps, _prose(outer.get("output"))


def _read(text: str, list_key: str, keys: tuple[str, ...]) -> tuple[_Fields, list[_Fields]]:
    """Return the document's own fields, and those of each entry in its list."""
    text = re.sub(r" *\\ *\n\s*", " ", text)
    try:
        document = yaml.load(text, Loader=_LOADER)
    except (yaml.YAMLError, RecursionError, UnicodeError):
        document = None
    outer = _fields(document)
    entries = outer.get(list_key, document)
    if isinstance(entries, list) and all(keys[0] in _fields(entry) for entry in entries):
        return outer, [_fields(entry) for entry in entries]
    return _read_by_line(text, keys)


def _read_by_line(text: str, keys: tuple[str, ...]) -> tuple[_Fields, list[_Fields]]:
    """Read broken YAML by its known keys: a line without one continues the value above."""
    outer: dict[str, str] = {}
    entries: list[dict[str, str]] = []
    holder: dict[str, str] = {}
    key = ""
    for line in text.split("\n"):
        if re.fullmatch(r'(- +)?"[^"]+":?\s*', line):  # A bare heading, as in the paper's Figure 5.
            line = f"{keys[0]}: {line.strip('-: ')}"
        found = _KEYED_LINE.match(line)
        if found and _key(found[2]) in keys + _OUTER_KEYS:
            key = _key(found[2])
            if key in keys and (not entries or key in entries[-1]):
                entries.append({})
            holder = entries[-1] if key in keys else outer
            holder[key] = found[3]
        elif not line[:1].isspace():
            key = ""
        elif key and not line.lstrip().startswith("#"):
            holder[key] += " " + re.sub(r"^\s*- ", ",", line)
    return _unquoted(outer), [_unquoted(entry) for entry in entries]


def _unquoted(fields: Mapping[str, str]) -> _Fields:
    def unquote(value: str) -> str:
        value = re.sub(r"""(?<=["'\]])\s+#[^"]*$|^[>|][-+]?\s""", "", value.strip()).strip()
        quoted = len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES
        return value[1:-1].replace('\\"', '"') if quoted else value

    return {key: unquote(value) for key, value in fields.items()}


def _fields(value: object) -> _Fields:
    return {_key(key): item for key, item in value.items()} if isinstance(value, dict) else {}


def _key(name: str) -> str:
    return name.strip().lower().replace(" ", "_")


def _items(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [re.sub("[\u2018\u2019]", "'", item) for item in items if isinstance(item, str)]


def _prose(value: object) -> str:
    return " ".join((value if isinstance(value, str) else " ".join(_items(value))).split())


def _cue(value: object) -> str:
    """Return the words that follow "Use when", which a model may have repeated."""
    cue = re.sub(r"(?i)^(use )?when ", "", _prose(value)).removesuffix(".")
    return "" if cue.lower() in _NOTHING else cue


def _names(value: object) -> tuple[str, ...]:
    pieces = (piece for item in _items(value) for piece in item.split(","))
    names = (piece.strip(f" []{_QUOTES}").removesuffix("()") for piece in pieces)
    return tuple(" ".join(name.split()) for name in names if name.lower() not in _NOTHING)
