"""Parsing a short answer, an option's number or a name, out of the words around it."""

import re

from reasoner.llm_solvers.replies import UnusableReply, read_tagged

_MARKUP = re.compile(r"\\(?:boxed|text\w*|[()\[\]])|</?[a-z_]+>")

_ANSWER_LABEL = re.compile(r"\b(?:answer|choice|verdict)\W*(?::|\bis\b)", re.I)
_OPTION = re.compile(r"(?:option|candidate|choice|answer|choose|pick|#)\W*([0-9]{1,3})\b", re.I)
_HEDGE = re.compile(r"\b(?:not|n?or|n?either|wrong|incorrect|fails)\b|n't", re.I)

_NAME_LABEL = re.compile(r"^\W*(?:\w+ ){0,3}(?:name|title|label|answer)(?: is)?\W{0,3}:", re.I)
_QUOTED_ENDING = re.compile(r'\b(?:is|be|it|them|group|suggest):? (?:["“]|\*\*)([^"”*]+)\W+$')
_ASIDE = re.compile(r"[:!?]\W*$|^\W*(?:this|these|they|it|all|because)\b|^\(", re.I)
_LONGEST_NAME_WORDS = 10


def read_choice(count: int, text: str) -> int:
    """Return the position, from 0, of the one numbered option that the reply settles on."""
    numbered = [line for line in read_tagged("choice", text).splitlines() if re.search(r"\d", line)]
    labelled = [line for line in numbered if _ANSWER_LABEL.search(line)]
    verdict = _ANSWER_LABEL.split((labelled or numbered or [""])[-1])[-1]
    named = _OPTION.findall(verdict) or re.findall(r"^\(?([0-9]{1,3})\)?$", _bare(verdict))
    unsure = _HEDGE.search(verdict) or len(set(map(int, named))) != 1
    if unsure or not 1 <= int(named[0]) <= count:
        raise UnusableReply(f"the reply chooses none of the options 1 to {count}")
    return int(named[0]) - 1


def read_name(text: str) -> str:
    """Return the short name that a reply gives, without its label, quotes or explanation."""
    inside = text.rpartition("<name>")[2].partition("</name>")[0]
    lines = [line for line in inside.splitlines() if _bare(line) and not line.startswith("```")]
    labelled = [rest for line in lines if _bare(rest := _NAME_LABEL.sub("", line)) and rest != line]
    quoted = [found[1] for line in lines if (found := _QUOTED_ENDING.search(line))]
    short = [one for one in lines if len(one.split()) <= _LONGEST_NAME_WORDS]
    plain = [line for line in short if not _ASIDE.search(line)]
    return _bare((labelled or quoted or plain or lines or [""])[-1])


def _bare(text: str) -> str:
    """Return a phrase without the Markdown, LaTeX, JSON and punctuation around it."""
    return _MARKUP.sub("", text).strip(" \t#*_`\"'.,:“”$>{}[]-")
