"""Hints for a new task from the stored ones. `docs/internals/mining.md` has the method.

The names stand in `__init__.pyi`, and each is imported when first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
