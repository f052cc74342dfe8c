"""Find, read and write the files that users name."""

import errno
import os
import uuid
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from .values import short

PathName = str | os.PathLike[str]


def tidy_path(name: PathName) -> Path:
    """The path that a person means: `~` is their home, and pasted quotes are not part of it."""
    if not isinstance(name, str | os.PathLike):
        raise ValueError(f"A file name is text such as 'game.json', not {short(name)}.")
    text = os.fspath(name)
    if not os.path.exists(text):
        text = text.strip().strip("\u202a\u202c")  # Windows adds these to a copied path
        if len(text) > 1 and text[0] + text[-1] in ('""', "''", "\u201c\u201d"):
            text = text[1:-1]
    return Path(os.path.expanduser(text))


def check_is_file(path: Path, wanted: str) -> None:
    """Explain a path that leads to nothing, or to a folder."""
    if os.path.isdir(path):
        raise IsADirectoryError(f"'{path}' is a folder. Give the name of {wanted} inside it.")
    if not os.path.exists(path):
        hint = "Check the spelling."
        if any(character < " " for character in str(path)):
            hint = 'Put r before the quotes of a Windows path: r"C:\\Users\\..."'
        elif not path.is_absolute():
            hint = "Check the spelling, and that it is in the folder where you are working."
        if near := _near_match(path):
            hint = f"Did you mean {str(near)!r}?"
        raise FileNotFoundError(f"There is no file called {str(path)!r}. {hint}")


def _near_match(path: Path) -> Path | None:
    """A file beside it whose name differs in capitals, in its ending, or by a letter or two."""
    try:
        files = [entry for entry in islice(path.parent.iterdir(), 5_000) if entry.is_file()]
    except (OSError, ValueError):
        return None
    names = {entry.stem.lower(): entry for entry in sorted(files)}
    names |= {entry.name.lower(): entry for entry in sorted(files)}
    close = get_close_matches(path.name.lower(), names, n=1, cutoff=0.8)
    return names[close[0]] if close else None


def is_same_file(first: Path, second: Path) -> bool:
    """Do both paths lead to one file that exists?"""
    return os.path.exists(first) and os.path.exists(second) and first.samefile(second)


def is_closed_pipe(error: BaseException) -> bool:
    """Has the reader of our output gone? Windows reports that as an invalid argument."""
    if os.name == "nt" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def write_atomically(path: Path, data: bytes) -> None:
    """Write the whole file or, if anything fails, leave the old one as it was."""
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = error.strerror or error
        if not target.parent.is_dir():
            cause = "its folder does not exist"
        raise type(error)(f"Cannot write '{path}': {cause}. Choose another place.") from None
