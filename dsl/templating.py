"""Jinja, set up one way for every folder of templates, and imported on first use."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


class Templates:
    """The `NAME.jinja` files in a folder of a package, and the filters that they may use."""

    def __init__(
        self, package: str, folder: str = "templates", **filters: Callable[..., str]
    ) -> None:
        self._package = package
        self._folder = folder
        self._filters = filters

    def render(self, name: str, /, **values: object) -> str:
        """Return a template filled in. A value left out is an error, and HTML escapes them all."""
        return self._environment.get_template(f"{name}.jinja").render(values)

    @cached_property
    def _environment(self) -> "Environment":
        import jinja2

        environment = jinja2.Environment(
            loader=jinja2.PackageLoader(self._package, self._folder),
            autoescape=jinja2.select_autoescape(["html.jinja"]),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        environment.filters.update(self._filters)
        return environment
