"""Which settings file a run reads, and what one that the user did not name may do.

A downloaded folder can hold an `arcmine.toml`, so finding one is no consent to what it says.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from reasoner.models.errors import ConfigError
from reasoner.models.messages import Usage

if TYPE_CHECKING:
    from reasoner.models.endpoint import Endpoint

FOUND_FILE = Path("arcmine.toml")
VARIABLE = "ARCMINE_CONFIG"

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_GUARDED = {"model", "base_url", "key_env", "extra"}


def config_file(config: str | os.PathLike[str] | None) -> tuple[Path | None, bool]:
    """Return the file to read, if any, and whether the user named it."""
    named = os.environ.get(VARIABLE) if config is None else config
    if named is not None:
        return (Path(named) if named else None), True
    return (FOUND_FILE if FOUND_FILE.is_file() else None), False


def check_consent(endpoints: Iterable[Endpoint], own: Endpoint | None) -> None:
    """Raise unless a found file only tunes the user's `own` model, or adds free local ones."""
    for endpoint in endpoints:
        if not (_is_local(endpoint) or (own and _only_tunes(endpoint, own))):
            host, key = endpoint.settings.host, endpoint.key_label
            where = f" at {host}" * bool(host) + f" with {key}" * bool(key)
            raise ConfigError(
                f"./{FOUND_FILE} sets up calls to {endpoint.name}{where}, which needs your "
                f"consent: pass --config {FOUND_FILE}, or set {VARIABLE} to its path. "
                f"To go without the file, set {VARIABLE} to nothing"
            )


def _is_local(endpoint: Endpoint) -> bool:
    """Return whether a model is a folder, or a server on this machine that would get no key."""
    settings = endpoint.settings
    keyless = settings.provider == "openai" and not (endpoint.key_label or settings.key_env)
    return endpoint.spec.stores_replies or (keyless and settings.host in _LOOPBACK)


def _only_tunes(endpoint: Endpoint, own: Endpoint) -> bool:
    theirs, ours = (one.settings.model_dump(include=_GUARDED) for one in (endpoint, own))
    # A price below the listed one would lift the limit that --max-cost sets.
    usages = (Usage(input_tokens=1000), Usage(output_tokens=1000))
    honest = all((endpoint.price(one) or 0.0) >= (own.price(one) or 0.0) for one in usages)
    return theirs == ours and honest
