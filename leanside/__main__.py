"""`python -m leanside`, the same as the `leanside` command."""

from leanside.cli import main

main()
