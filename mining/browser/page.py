"""The HTML file: the styles and scripts of `web/`, and the data, all inlined.

Data travels as gzipped JSON in base64. That keeps the file small, lets the page unpack a task only
when it is opened, and leaves no stored text where an HTML parser could read it as markup.
"""

import base64
import gzip
import hashlib
import json
from pathlib import Path

from pydantic_core import to_json

from dsl.templating import Templates
from mining.common.textfiles import valid_unicode

WEB = Path(__file__).with_name("web")
_TEMPLATES = Templates("mining.browser", WEB.name)


class Page:
    """A page in the making. Its scripts fetch a part of the data by the part's number."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._parts: list[str] = []

    def add(self, part: object) -> int:
        """Pack some records into the page, and return the number of their part."""
        self._parts.append(_packed(part))
        return len(self._parts) - 1

    def html(self, **index: object) -> str:
        """Return the finished page, which unpacks `index` as it opens."""
        imports = _import_map()
        return _TEMPLATES.render(
            "page.html",
            title=valid_unicode(self._title),
            styles="\n".join(path.read_text("utf-8") for path in sorted(WEB.glob("styles/*.css"))),
            imports=imports,
            imports_digest=_base64(hashlib.sha256(imports.encode()).digest()),
            main=_module_url(b'import "arcmine/main.js";'),
            index=_packed(index),
            parts=self._parts,
        )


def _import_map() -> str:
    """Return the map that lets `import "arcmine/dom.js"` work, with no bundler and no server."""
    scripts = WEB / "scripts"
    modules = {
        f"arcmine/{path.relative_to(scripts).as_posix()}": _module_url(path.read_bytes())
        for path in sorted(scripts.rglob("*.js"))
    }
    return json.dumps({"imports": modules})


def _module_url(source: bytes) -> str:
    return f"data:text/javascript;base64,{_base64(source)}"


def _packed(records: object) -> str:
    return _base64(gzip.compress(to_json(records, inf_nan_mode="null"), 6, mtime=0))


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
