"""API keys: found in the environment, used in turn, and kept out of everything recorded."""

import os
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Key:
    """A secret, and the words for it in a message."""

    label: str
    secret: str = field(repr=False)


def keys_in(variables: Sequence[str]) -> tuple[Key, ...]:
    """Return the keys in the first variable that holds any, separated by commas or spaces.

    Each name is tried in the plural first: `XAI_API_KEYS`, then `XAI_API_KEY`.
    """
    for name in (spelling for variable in variables for spelling in (f"{variable}S", variable)):
        secrets = re.findall(r"[^,\s]+", os.environ.get(name, ""))
        if len(secrets) == 1:
            return (Key(f"the key in {name}", secrets[0]),)
        if secrets:
            return tuple(Key(f"key {n} in {name}", secret) for n, secret in enumerate(secrets, 1))
    return ()


class KeyPool:
    """Hands out keys in turn, passing over those that a server has asked to rest."""

    def __init__(self, keys: Sequence[Key]) -> None:
        self._ready_at = dict.fromkeys(keys, 0.0)
        self._secrets = sorted((key.secret for key in keys), key=len, reverse=True)
        self._lock = threading.Lock()

    def take(self) -> tuple[Key, float]:
        """Return the next key, and the seconds to wait before using it."""
        with self._lock:
            now = time.monotonic()
            key = min(self._ready_at, key=lambda key: max(self._ready_at[key], now))
            self._ready_at[key] = self._ready_at.pop(key)  # to the back of the queue
            return key, max(self._ready_at[key] - now, 0.0)

    def rest(self, key: Key, seconds: float) -> None:
        """Keep every thread from using a key for a while."""
        with self._lock:
            self._ready_at[key] = max(self._ready_at[key], time.monotonic() + seconds)

    def scrub(self, text: str) -> str:
        """Return the text with the pool's keys blanked out."""
        for secret in self._secrets:
            # Local servers are given placeholders such as "none", which are also ordinary words.
            if len(secret) >= 8:
                text = text.replace(secret, "[key]")
        return text
