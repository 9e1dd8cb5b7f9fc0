"""Defaults that the Python API and the command line share. Importing this costs nothing."""

DEFAULT_DB = "arcmine.duckdb"
DEFAULT_CORPUS = "arc1/train+arc2/train-new"
DEFAULT_EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULT_PAGE_TASKS = 2_000
DEFAULT_REPAIRS = 2
