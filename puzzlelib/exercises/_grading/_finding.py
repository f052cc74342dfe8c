"""Find the files that were handed in."""

import glob
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..._support.encoding import decode
from ..._support.files import tidy_path

_HEAD_BYTES = 4096
_NOTEBOOK_START = re.compile(r'\s*\{.*"(cells|nbformat|kernelspec)"\s*:', re.DOTALL)


def find_files(words: Sequence[str], csv: Path | None) -> tuple[dict[str, Path], list[str]]:
    """The files to mark by the name of their row, and the other files in the folders."""
    given = [path for word in words for path in _paths_meant_by(word)]
    own_output = os.path.realpath(csv) if csv and csv.suffix.lower() == ".csv" else None
    chosen: dict[str, Path] = {}
    others = []
    for start in given:
        for path in _files_in(start) if start.is_dir() else [start]:
            real = os.path.realpath(path)
            if real == own_output:
                continue
            if path == start or is_notebook(path):
                chosen.setdefault(real, path)
            else:
                others.append(path)
    if not chosen:
        raise FileNotFoundError(
            f"There are no notebooks in {', '.join(map(repr, words))}. Give .ipynb files or a "
            "folder of them, and unpack any zip file first."
        )
    folders = [path if path.is_dir() else path.parent for path in given]
    files = {_row_name(path, folders): path for path in sorted(chosen.values())}
    return files, [_row_name(path, folders) for path in sorted(others)]


def is_notebook(path: Path) -> bool:
    """Does it have a notebook's name or, if it was renamed, a notebook's first lines?"""
    if ".ipynb" in path.name.lower():
        return True
    try:
        return bool(_NOTEBOOK_START.match(head_of(path)))
    except OSError:
        return False


def head_of(path: Path) -> str:
    """The start of a file, so that a video is not read whole to see that it is no notebook."""
    if not path.is_file():
        raise OSError("it is not an ordinary file")
    with path.open("rb") as file:
        return decode(file.read(_HEAD_BYTES))


def _paths_meant_by(word: str) -> list[Path]:
    path = tidy_path(word)
    # Windows leaves *.ipynb for the program to expand.
    names = [str(path)] if os.path.lexists(path) else glob.glob(str(path))
    if not names or not word.strip():
        raise FileNotFoundError(f"There is no file or folder called {word!r}. Check the spelling.")
    return [Path(os.path.abspath(name)) for name in names]


def _files_in(folder: Path) -> Iterator[Path]:
    """All but hidden ones, such as Jupyter's checkpoints, and what macOS adds to a zip file."""
    unreadable: list[OSError] = []
    seen = set()
    for parent, folders, names in os.walk(folder, onerror=unreadable.append, followlinks=True):
        seen.add(os.path.realpath(parent))
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__MACOSX", "__pycache__"))
            and os.path.realpath(Path(parent, name)) not in seen
        ]
        yield from (Path(parent, name) for name in names if not name.startswith("."))
    yield from (Path(error.filename) for error in unreadable)


def _row_name(path: Path, folders: Sequence[Path]) -> str:
    """The path from the folder that holds everything, so that no two rows have one name."""
    try:
        path = path.relative_to(os.path.commonpath(folders))
    except ValueError:  # they are on different drives
        return str(path)
    return path.as_posix()


def readable(text: str) -> str:
    """A student's text without control characters, and with each accent joined to its letter."""
    return "".join(
        " " if unicodedata.category(character) in ("Cc", "Cs") else character
        for character in unicodedata.normalize("NFC", text)
    )
