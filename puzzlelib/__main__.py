"""`python -m puzzlelib` is the same as the `puzzlelib` command."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
