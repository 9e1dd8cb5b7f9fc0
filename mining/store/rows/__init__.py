"""One class per table. `docs/tables.md` is generated from their docstrings."""

import importlib
import pkgutil

# Defining a row class registers its table, so load them all.
for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
