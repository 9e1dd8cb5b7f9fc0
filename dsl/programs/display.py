"""Text made from the package's templates."""

from dsl.programs.stdlib import BUILTINS, MODULES
from dsl.programs.syntax import MAX_CHARACTERS
from dsl.templating import Templates

render = Templates("dsl.programs").render


def language_guide() -> str:
    """Return a short account of the program language, for prompts."""
    return render("guide.md", builtins=BUILTINS, modules=MODULES, limit=MAX_CHARACTERS).strip()
