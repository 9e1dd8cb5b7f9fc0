"""Finding the license of an imported file or folder."""

import re
from contextlib import suppress
from pathlib import Path

from mining.common.origins import UNKNOWN
from mining.common.textfiles import FileError, read_text

_LICENSE_FILE = re.compile(r"(?i)((un)?licen[sc]e|copying)([-_.].*)?(?<!\.py)")
_LICENSES = {
    "Apache-2.0": r"apache license,? version 2\.0|apache-2\.0",
    "MIT": r"\bmit license|permission is hereby granted, free of charge",
    **{
        f"CC-BY{short}-4.0": rf"attribution{long} 4\.0|cc[- ]by{short.lower()}[- ]4\.0"
        for short, long in {
            "": "",
            "-SA": "-sharealike",
            "-NC": "-noncommercial",
            "-NC-SA": "-noncommercial-sharealike",
        }.items()
    },
    "CC0-1.0": r"\bcc0\b",
    "AGPL-3.0": r"gnu affero general public license version 3",
    "LGPL-3.0": r"gnu lesser general public license version 3",
    "GPL-3.0": r"gnu general public license version 3",
    "GPL-2.0": r"gnu general public license version 2",
    "MPL-2.0": r"mozilla public license,? version 2\.0",
    "BSD-3-Clause": r"bsd 3-clause|redistribution and use in source.*neither the name",
    "BSD-2-Clause": r"bsd 2-clause|redistribution and use in source",
    "Unlicense": r"free and unencumbered software",
}
"""Words by which each is known. Where a text has those of several, the first to appear counts."""


def license_near(path: Path) -> str:
    """Return the id of the nearest license, looking no higher than the top of a repository."""
    for folder in (path.resolve(), *path.resolve().parents):
        for file in license_files(folder):
            with suppress(FileError):
                return _license_in(read_text(file)) or f"see {file.name}"
        if (folder / ".git").exists() or folder.parent == Path.home():
            break
    return UNKNOWN


def _license_in(text: str) -> str | None:
    if declared := re.search(r"SPDX-License-Identifier: *(\S+)", text):
        return declared[1]
    words = " ".join(text[:20_000].lower().split())
    found = {
        id: match.start() for id, sign in _LICENSES.items() if (match := re.search(sign, words))
    }
    return min(found, key=found.__getitem__, default=None)


def license_files(folder: Path) -> list[Path]:
    """Return the license files in a folder."""
    with suppress(OSError):
        return sorted(one for one in folder.iterdir() if _LICENSE_FILE.fullmatch(one.name))
    return []
