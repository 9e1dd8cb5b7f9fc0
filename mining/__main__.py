"""`python -m mining` is the `arcmine` command."""

from mining.cli import main

main()
