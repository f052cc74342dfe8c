"""Fill a learner's folder: copy what is missing, and find or update what is out of date."""

import itertools
import json
import os
from collections.abc import Iterator
from pathlib import Path

from puzzlecheck.files import write_atomically
from puzzlecheck.notebooks import read_notebook, why_unread

from .._support.folders import lessons_folder
from ._editions import is_outdated, updated

DEFAULT_FOLDER = "my-lessons"
_KEPT = "before-update"
_PYTEST_SETTINGS = f"""\
# This keeps pytest from using the settings of a folder further up.
[pytest]
norecursedirs = .* {_KEPT}
"""
_OTHER_PYTEST_SETTINGS = ("pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")


def learners_folder() -> Path:
    """The folder of lessons that we are in, or else the default one. It may not exist yet."""
    default = Path(os.environ.get("PUZZLELIB_FOLDER") or DEFAULT_FOLDER).absolute()
    here = Path.cwd()
    beside_us = [default] if default.parent == here else []
    return next(filter(_is_learners, [here, *beside_us, *here.parents]), default)


def _is_learners(folder: Path) -> bool:
    """A stray lesson among one's downloads makes none, and nor does the course's own source."""
    found = [os.path.exists(folder / path.name) for path in lessons_folder().glob("*.ipynb")]
    has_lessons = sum(found) > (0 if os.path.exists(folder / "nbval.cfg") else len(found) / 2)
    return has_lessons and folder.name != _KEPT and not (folder / "checks/__init__.py").exists()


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


def outdated(folder: Path, originals: Path, problems: list[str]) -> Iterator[Path]:
    """The copies that have a newer edition. Those that cannot be read join `problems`."""
    for original in sorted(originals.glob("*.ipynb")):
        own = folder / original.name
        try:
            if is_outdated(read_notebook(own), read_notebook(original)):
                yield own
        except (OSError, ValueError) as error:
            problems.append(f"{why_unread(own, error)} Rename it to get a fresh copy.")


def update(own: Path, originals: Path) -> Path:
    """Bring in the new edition of one lesson. Gives the place where the old file is kept."""
    notebook = updated(read_notebook(own), read_notebook(originals / own.name))
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    kept = keep(own, own.parent)
    write_atomically(own, text.encode(errors="replace"))
    return kept


def keep(own: Path, folder: Path) -> Path:
    """Copy a file that is about to be replaced, and give the copy's place."""
    names = (f"{own.stem}-{number}{own.suffix}" for number in itertools.count(2))
    places = (folder / _KEPT / name for name in itertools.chain([own.name], names))
    kept = next(place for place in places if not os.path.lexists(place))
    _make_folder(kept.parent)
    write_atomically(kept, own.read_bytes())
    return kept


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(f"Cannot use '{folder}' as a folder: {error.strerror}.") from None
