"""Reading Python files, and finding the helper modules that lie around one."""

import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from dsl.dialects.slicing import Module
from mining.common.fingerprints import fingerprint
from mining.common.textfiles import blaming, read_text
from mining.importing.licenses import license_files

_DECLARES_ENCODING = re.compile(rb"([^\n]*\n)??[ \t\f]*#[^\n]*?coding[:=]")


@dataclass(frozen=True)
class HelperModules:
    """Finds modules beside a file, and in the folders above it as far as `top`."""

    folder: Path
    top: Path

    def __call__(self, name: str) -> Module | None:
        parts = name.split(".")
        for folder in _folders(self.folder, self.top):
            path = folder.joinpath(*parts[1:] if parts[0] == folder.name else parts)
            for file in (path.with_name(f"{path.name}.py"), path / "__init__.py"):
                if file.is_file() and file.resolve().is_relative_to(self.top):
                    return _module(file, file.stat().st_mtime_ns)
            if path.is_dir() and any(path.glob("*.py")):
                return Module("")
        return None

    @cached_property
    def stamp(self) -> str:
        """A digest that changes when a module is added or edited."""
        files = (one for folder in _folders(self.folder, self.top) for one in folder.glob("*.py"))
        return fingerprint(sorted((str(one), one.lstat().st_mtime_ns) for one in files))


def read_python(path: Path) -> str:
    """Return the text of a Python file, in the encoding that it declares if it declares one."""
    with blaming(path), path.open("rb") as file:
        if not _DECLARES_ENCODING.match(file.read(1000)):
            return read_text(path)
    with suppress(SyntaxError, UnicodeError), blaming(path), tokenize.open(path) as source:
        return source.read()
    return read_text(path)  # An editor has saved it in another.


def project_folder(path: Path) -> Path:
    """Return the imported folder, or the one above if that looks like the top of its project."""
    folder = (path if path.is_dir() else path.parent).resolve()
    above = folder.parent
    is_top = not _is_project(folder) and above != Path.home() and _is_project(above)
    return above if is_top else folder


def _is_project(folder: Path) -> bool:
    marks = (".git", "README.md", "pyproject.toml")
    return any((folder / mark).exists() for mark in marks) or bool(license_files(folder))


def _folders(folder: Path, top: Path) -> Iterator[Path]:
    return (one for one in (folder, *folder.parents) if one.is_relative_to(top))


@lru_cache(maxsize=32)
def _module(path: Path, _: int) -> Module:
    return Module(read_python(path))
