"""The marks as a CSV file that Excel opens correctly."""

import contextlib
import csv
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from ..._support.files import is_same_file
from .. import names
from ._finding import is_notebook, readable
from ._marks import Marks
from ._reading import Submission

_MOST_IN_A_NOTE = 400


class Sheet:
    """An open CSV file. What it held before is kept until there is a row to write."""

    def __init__(self, file: BinaryIO, exercises: Sequence[str]) -> None:
        self._file = file
        self._exercises = exercises

    def write(self, marks: Sequence[Marks]) -> None:
        """Write all the rows so far, in the order of their names."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["notebook", "score", "out_of", *self._exercises, "notes"])
        for row in sorted(marks, key=lambda row: row.notebook.casefold()):
            points = {name: int(verdict.passed) for name, verdict in row.verdicts.items()}
            cells = [points.get(name, "") for name in self._exercises]
            writer.writerow(
                [_as_text(row.notebook), row.score, len(points), *cells, _as_text(_notes(row))]
            )
        self._file.truncate(0)
        self._file.write(text.getvalue().encode("utf-8-sig"))  # Excel needs the mark for accents
        self._file.flush()


@contextlib.contextmanager
def open_sheet(path: Path, submissions: Sequence[Submission]) -> Iterator[Sheet]:
    """Open the file now, so that a bad choice shows before the work and not after it."""
    handed_in = any(is_same_file(item.path, path) for item in submissions)
    if handed_in or is_notebook(path):
        raise ValueError(
            f"--csv '{path}' would overwrite a notebook. Give a name such as marks.csv."
        )
    if path.exists() and not path.is_file():
        raise ValueError(f"--csv needs a file such as marks.csv, and '{path}' is not one.")
    was_there = path.exists()
    try:
        file = path.open("ab")
    except OSError as error:
        advice = "If it is open in Excel, close it. Or choose" if was_there else "Choose"
        raise OSError(f"Cannot write '{path}': {error.strerror}. {advice} another place.") from None
    wanted = {name for submission in submissions for name in submission.exercises}
    try:
        with file:
            yield Sheet(file, [name for name in names() if name in wanted])
    finally:
        if not was_there and path.is_file() and not path.stat().st_size:
            path.unlink()


def _notes(marks: Marks) -> str:
    diagnoses = [
        f"{name}: {verdict.label}. {verdict.summary.removeprefix(f'{verdict.label}: ')}".strip()
        for name, verdict in marks.verdicts.items()
        if not verdict.passed
    ]
    return " | ".join(note[:_MOST_IN_A_NOTE] for note in marks.notes + diagnoses)


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking the text for a formula."""
    # Where the decimal mark is a comma, Excel starts a new cell at each semicolon.
    parts = readable(text).split(";")
    risky = ("=", "+", "-", "@")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(risky) else part for part in parts)
