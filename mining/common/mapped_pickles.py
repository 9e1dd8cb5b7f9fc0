"""Pickle files whose arrays are mapped into memory, so that only the parts in use are read."""

import mmap
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

from reasoner.files import write_atomically

ALIGNMENT = 64


def dump(path: Path, key: str, value: object, dumps: Callable[..., bytes] = pickle.dumps) -> None:
    """Write a value, and a key that tells what it was made from."""
    buffers: list[pickle.PickleBuffer] = []
    rest = dumps(value, protocol=5, buffer_callback=buffers.append)
    parts = [memoryview(rest), *(buffer.raw() for buffer in buffers)]
    header = memoryview(pickle.dumps((key, [len(part) for part in parts])))
    padded = ((part, bytes(-len(part) % ALIGNMENT)) for part in (header, *parts))
    write_atomically(path, [piece for pair in padded for piece in pair])


def load(path: Path, key: str) -> Any:
    """Return the value, with read-only arrays, or raise `KeyError` if it has another key."""
    with path.open("rb") as file:
        stored, sizes = pickle.load(file)
        if stored != key:
            raise KeyError(key)
        end, whole = file.tell(), memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    parts = []
    for size in sizes:
        start = end + -end % ALIGNMENT
        parts.append(whole[start : (end := start + size)])
    if end > len(whole):
        raise EOFError(path)
    return pickle.loads(parts[0], buffers=parts[1:])
