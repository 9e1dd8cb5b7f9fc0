"""Every function that a program may call, found by walking the three packages that hold them."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Mapping
from functools import cache
from types import MappingProxyType, ModuleType
from typing import Any

PACKAGES = ("dsl.primitives", "dsl.extensions", "dsl.patterns")


@cache
def modules() -> tuple[ModuleType, ...]:
    """Return the modules that add to the vocabulary: those of `PACKAGES` with an `__all__`."""
    found = (
        importlib.import_module(f"{package}.{module.name}")
        for package in PACKAGES
        for module in pkgutil.iter_modules(importlib.import_module(package).__path__)
    )
    return tuple(module for module in found if hasattr(module, "__all__"))


@cache
def functions() -> Mapping[str, Callable[..., Any]]:
    """Return the DSL's functions by name."""
    table: dict[str, Callable[..., Any]] = {}
    for module in modules():
        for name in module.__all__:
            if name in table:
                raise TypeError(
                    f"{module.__name__} and {table[name].__module__} both define {name}"
                )
            if inspect.isfunction(function := getattr(module, name)):
                table[name] = function
    return MappingProxyType(table)
