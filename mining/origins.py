"""Who made a row. Any other origin is a model's name, as `PROVIDER:NAME`."""

SEARCH = "search"
TRACE = "trace"
IMPORT = "import"
LIBRARY = "library"

KEY_FREE = (SEARCH, TRACE, IMPORT, LIBRARY)
