"""Who made a row. Any other origin is a model, as `PROVIDER:NAME`, or one given to `mining.add`."""

from dataclasses import dataclass
from enum import StrEnum

SEARCH = "search"
TRACE = "trace"
IMPORT = "import"
LIBRARY = "library"

KEY_FREE = (SEARCH, TRACE, IMPORT, LIBRARY)

UNKNOWN = "unknown"
OWN_LICENSE = "Apache-2.0"
BEFORE_CREDITS = "format-1"
"""The id of the one import that stands for all that a store of format 1 had imported."""


class Author(StrEnum):
    """What kind of author a program or a text has."""

    PEOPLE = "people"
    MODEL = "model"
    ARCMINE = "arcmine"
    """It was found by the search, or derived from a trace."""
    UNKNOWN = UNKNOWN


@dataclass(frozen=True, kw_only=True)
class Credit:
    """Where a program or a commentary came from, and on what terms."""

    source_name: str = UNKNOWN
    license: str = UNKNOWN
    written_by: str = UNKNOWN
    """An `Author`."""
    import_id: str = ""
    """The import that brought it, if one did."""

    @property
    def credit(self) -> "Credit":
        """These four fields alone, of a row that has more."""
        return Credit(**{name: getattr(self, name) for name in Credit.__annotations__})

    @property
    def credit_line(self) -> str:
        """The credit in words."""
        author = {
            Author.PEOPLE.value: "written by people",
            Author.MODEL.value: "written by a model",
            Author.ARCMINE.value: "made without a model",
        }.get(self.written_by, "author unknown")
        return f"{self.source_name}, license {self.license}, {author}"


def credit_of(origin: str) -> Credit:
    """Return the credit for work of an origin, where no import says more."""
    if origin == IMPORT:
        return Credit(import_id=BEFORE_CREDITS)
    if origin in (SEARCH, TRACE):
        return Credit(source_name="arcmine", license=OWN_LICENSE, written_by=Author.ARCMINE.value)
    if origin == LIBRARY:
        name = "arcmine's library"
        return Credit(source_name=name, license=OWN_LICENSE, written_by=Author.MODEL.value)
    return Credit(source_name=origin, written_by=Author.MODEL.value)


def joint_license(*licenses: str) -> str:
    """Return the SPDX expression for work that is under all of these."""
    return " AND ".join(sorted({part for one in licenses for part in one.split(" AND ")}))
