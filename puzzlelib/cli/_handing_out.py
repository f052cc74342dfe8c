"""Fill a learner's folder: copy what is missing, and find or update what is out of date."""

import itertools
import json
import os
from collections.abc import Iterator
from pathlib import Path

from puzzlecheck.files import write_atomically
from puzzlecheck.notebooks import read_notebook, why_unread

from .._support.folders import lessons_folder
from ._editions import edition_of, updated

_KEPT = "before-update"
_PYTEST_SETTINGS = f"""\
# This keeps pytest from using the settings of a folder further up.
[pytest]
norecursedirs = .* {_KEPT}
"""
_OTHER_PYTEST_SETTINGS = ("pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")


def copy_missing(folder: Path) -> int:
    """Copy the lessons, the projects and nbval's settings. Gives the number of lessons copied."""
    source = lessons_folder()
    lessons = list(source.glob("*.ipynb"))
    if not lessons:
        raise FileNotFoundError("This copy of puzzlelib has no lessons. Install it again.")
    originals = [*lessons, source / "nbval.cfg", *source.glob("projects/*.py")]
    files = {folder / path.relative_to(source): path.read_bytes() for path in originals}
    if not any(os.path.exists(folder / name) for name in _OTHER_PYTEST_SETTINGS):
        files[folder / "pytest.ini"] = _PYTEST_SETTINGS.encode()
    missing = [path for path in files if not os.path.lexists(path)]
    for path in missing:
        _make_folder(path.parent)
        write_atomically(path, files[path])
    return sum(path.suffix == ".ipynb" for path in missing)


def outdated(folder: Path, problems: list[str]) -> Iterator[Path]:
    """The copies that have a newer edition. Those that cannot be read join `problems`."""
    for original in sorted(lessons_folder().glob("*.ipynb")):
        own = folder / original.name
        try:
            if edition_of(read_notebook(own)) < edition_of(read_notebook(original)):
                yield own
        except (OSError, ValueError) as error:
            problems.append(f"{why_unread(own, error)} Rename it to get a fresh copy.")


def update(own: Path) -> Path:
    """Bring in the new edition of one lesson. Gives the place where the old file is kept."""
    notebook = updated(read_notebook(own), read_notebook(lessons_folder() / own.name))
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    names = (f"{own.stem}-{number}.ipynb" for number in itertools.count(2))
    places = (own.parent / _KEPT / name for name in itertools.chain([own.name], names))
    kept = next(place for place in places if not os.path.lexists(place))
    _make_folder(kept.parent)
    write_atomically(kept, own.read_bytes())
    write_atomically(own, text.encode(errors="replace"))
    return kept


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(f"Cannot use '{folder}' as a folder: {error.strerror}.") from None
