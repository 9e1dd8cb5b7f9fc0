"""Contact sheets: a random sample of generated tasks on one page, for looking them over."""

import json
import re
from heapq import nsmallest
from pathlib import Path
from random import Random

from dsl.drawing import pairs_svg
from dsl.templating import Templates
from mining.common.outputs import FileKind
from mining.corpora.parsing import parse_task

SHOWN = 50
CONTACT_SHEET = FileKind("a contact sheet", re.compile("<!doctype html>\n<title>Generated tasks<"))


def contact_sheet(path: Path, seed: int) -> str:
    """Return the page for a file of generated tasks."""
    rng = Random(seed)
    with path.open("rb") as lines:
        records = list(map(json.loads, nsmallest(SHOWN, lines, key=lambda _: rng.random())))
    tasks = [(record, pairs_svg(parse_task(record, "").pairs, cell=7)) for record in records]
    return Templates("mining.generating", "templates").render("sheet.html", tasks=tasks)
