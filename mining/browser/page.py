"""The HTML file: the styles and scripts of `web/`, and any data, all inlined.

Data travels as gzipped JSON in base64. That keeps the file small, lets the page unpack a task only
when it is opened, and leaves no stored text where an HTML parser could read it as markup.
"""

import base64
import gzip
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from pydantic_core import to_json

from dsl.templating import Templates
from mining.browser.contents import Name
from mining.common.textfiles import valid_unicode

WEB = Path(__file__).with_name("web")
_TEMPLATES = Templates("mining.browser", WEB.name)


def page(title: str, parts: Iterable[tuple[Name, object]] = (), *, served: bool = False) -> bytes:
    """Return a page that holds some parts. One that is `served` asks its server for the others."""
    imports = _import_map()
    licenses = sorted(WEB.glob("vendor/*/[Ll][Ii][Cc]*"))
    return _TEMPLATES.render(
        "page.html",
        title=valid_unicode(title),
        served=served,
        styles="\n".join(path.read_text("utf-8") for path in sorted(WEB.glob("styles/*.css"))),
        imports=imports,
        imports_digest=_base64(hashlib.sha256(imports.encode()).digest()),
        main=_module_url(b'import "arcmine/main.js";'),
        licenses={path.parent.name: path.read_text("utf-8") for path in licenses},
        parts=[(json.dumps(name), _base64(packed(part))) for name, part in parts],
    ).encode()


def packed(records: object) -> bytes:
    """Return some records as gzipped JSON."""
    return gzip.compress(to_json(records, inf_nan_mode="null"), 6, mtime=0)


def _import_map() -> str:
    """Return the map that lets `import "arcmine/dom.js"` work, with no bundler and no server."""
    scripts = WEB / "scripts"
    own = {f"arcmine/{one.relative_to(scripts).as_posix()}": one for one in scripts.rglob("*.js")}
    libraries = {one.parent.name: one for one in WEB.glob("vendor/*/index.js")}
    modules = sorted((own | libraries).items())
    return json.dumps({"imports": {name: _module_url(one.read_bytes()) for name, one in modules}})


def _module_url(source: bytes) -> str:
    return f"data:text/javascript;base64,{_base64(source)}"


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
