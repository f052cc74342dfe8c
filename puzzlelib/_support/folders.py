"""Where the library keeps things. PUZZLELIB_HOME moves both, PUZZLELIB_CACHE the cache alone."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parents[1]


def data_folder() -> Path:
    """The folder of scores and autosaves. It may not exist yet."""
    return _moved("data") or platformdirs.user_data_path("puzzlelib", appauthor=False)


def cache_folder() -> Path:
    """The folder of search tables and compiled code, which can be deleted at any time."""
    if shared := os.environ.get("PUZZLELIB_CACHE"):
        return Path(shared).expanduser()
    return _moved("cache") or platformdirs.user_cache_path("puzzlelib", appauthor=False)


def lessons_folder() -> Path:
    """The lessons as shipped: a wheel has them inside the package, and a checkout beside it."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def _moved(name: str) -> Path | None:
    home = os.environ.get("PUZZLELIB_HOME")
    return Path(home).expanduser() / name if home else None
