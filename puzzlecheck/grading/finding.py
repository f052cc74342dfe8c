"""Find the files that were handed in."""

import contextlib
import glob
import os
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..encoding import decode
from ..files import tidy_path
from .unpacking import HandIn, Unpacker, is_clutter, is_zip

_HEAD_BYTES = 4096
_KINDS = {"{": "a notebook", "PK": "a zip or Office file", "%PDF": "a PDF", "<": "a web page"}


def find_files(
    words: Sequence[str], teachers: Sequence[Path], scratch: Path
) -> tuple[list[HandIn], list[HandIn]]:
    """The files to mark, and those beside a named one, which it may import or read.

    The teacher's own files and folders are left out of any folder that is searched.
    """
    given = [path for word in words for path in _paths_meant_by(word)]
    left_out = {os.path.realpath(path) for path in teachers}
    paths: dict[str, Path] = {}
    for start in given:
        for path in _files_in(start, left_out) if start.is_dir() else [start]:
            paths.setdefault(os.path.realpath(path), path)
    folders = [path if path.is_dir() else path.parent for path in given]
    unpacker = Unpacker(scratch)
    files = [
        file
        for path in sorted(paths.values())
        for file in unpacker.files_in(HandIn(_row_name(path, folders), path), path not in given)
    ]
    if len(given) == 1 and given[0].is_file() and is_zip(given[0].name):
        files = [file._replace(name=file.name.partition("/")[2]) for file in files]
    named = {path.parent for path in given if path.is_file() and not is_zip(path.name)}
    beside = [
        HandIn(_row_name(path, folders), path)
        for folder in named
        for path in [*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")]
        if os.path.isfile(path)
        and not any(os.path.realpath(path) in used for used in (paths, left_out))
    ]
    return _told_apart(files), beside


def kind_of_file(path: Path) -> str:
    """What its start shows a file to be, so that a video is not read whole."""
    if not path.is_file():
        raise OSError("it is not an ordinary file")
    with path.open("rb") as file:
        head = decode(file.read(_HEAD_BYTES)).lstrip()
    if not head:
        return "empty"
    return next((kind for mark, kind in _KINDS.items() if head.startswith(mark)), "some other file")


def _paths_meant_by(word: str) -> list[Path]:
    path = tidy_path(word)
    # Windows leaves *.ipynb for the program to expand.
    names = [str(path)] if os.path.lexists(path) else glob.glob(str(path))
    if not names or not word.strip():
        raise FileNotFoundError(f"There is no file or folder called {word!r}. Check the spelling.")
    return [Path(os.path.abspath(name)) for name in names]


def _files_in(folder: Path, left_out: set[str]) -> Iterator[Path]:
    unreadable: list[OSError] = []
    passed = set(left_out)

    def wanted(parent: str, name: str) -> bool:
        return not is_clutter(name) and os.path.realpath(Path(parent, name)) not in passed

    for parent, folders, names in os.walk(folder, onerror=unreadable.append, followlinks=True):
        passed.add(os.path.realpath(parent))
        folders[:] = [name for name in folders if wanted(parent, name)]
        yield from (Path(parent, name) for name in names if wanted(parent, name))
    yield from (Path(error.filename) for error in unreadable)


def _row_name(path: Path, folders: Sequence[Path]) -> str:
    """The path from the folder that holds everything."""
    with contextlib.suppress(ValueError):  # they may be on different drives
        path = path.relative_to(os.path.commonpath(folders))
    return path.as_posix()


def _told_apart(files: Sequence[HandIn]) -> list[HandIn]:
    """A zip file can hold one name twice, but no two rows may have one."""
    seen: Counter[str] = Counter()
    renamed = []
    for file in files:
        seen[file.name] += 1
        number = f" ({seen[file.name]})" if seen[file.name] > 1 else ""
        stem, ending = os.path.splitext(file.name)
        renamed.append(file._replace(name=f"{stem}{number}{ending}"))
    return renamed


def readable(text: str) -> str:
    """A student's text without control characters, and with each accent joined to its letter."""
    return "".join(
        " " if unicodedata.category(character) in ("Cc", "Cs") else character
        for character in unicodedata.normalize("NFC", text)
    )
