"""The marks as a CSV file that Excel opens correctly."""

import csv
import io
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..files import is_same_file, write_atomically
from .exercises import number_text, points_of
from .finding import kind_of_file, readable
from .marks import Marks

_MOST_IN_A_NOTE = 400


def check_output(option: str, path: Path, taken: Iterable[Path]) -> None:
    """Refuse a bad choice of file before the work, and not after it."""
    is_notebook = ".ipynb" in path.name.lower() or (
        path.is_file() and kind_of_file(path) == "a notebook"
    )
    if is_notebook or path.suffix.lower() in (".py", ".zip"):
        problem = f"would overwrite {'a notebook' if is_notebook else 'work that was handed in'}"
    elif path.exists() and not path.is_file():
        problem = "needs a file, and that is not one"
    elif any(path.absolute() == other.absolute() or is_same_file(path, other) for other in taken):
        problem = "has another use here"
    else:
        return check_writable(path)
    raise ValueError(f"{option} '{path}' {problem}. Give another name.")


def check_writable(path: Path) -> None:
    """Find out without changing the file."""
    advice = "Choose"
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
        if path.exists():
            advice = "If it is open in Excel, close it. Or choose"
            path.open("ab").close()
    except OSError as error:
        raise OSError(f"Cannot write '{path}': {error.strerror}. {advice} another place.") from None


def write_sheet(path: Path, marks: Sequence[Marks], exercises: Sequence[str]) -> None:
    """One row for each file."""
    rows: list[Sequence[object]] = [
        ["notebook", "score", "out_of", *exercises, "notes", "student", "student_id"]
    ]
    for row in marks:
        points = {
            name: number_text(points_of(name) * verdict.passed)
            for name, verdict in row.verdicts.items()
        }
        cells = [points.get(name, "") for name in exercises]
        words = map(_as_text, [_notes(row), *row.file.origin.student])
        rows.append([_as_text(row.file.name), row.score, row.out_of, *cells, *words])
    write_csv(path, rows)


def write_csv(
    path: Path, rows: Iterable[Sequence[object]], delimiter: str = ",", *, for_excel: bool = True
) -> None:
    """Write it in one step. Excel needs a byte-order mark to show accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    write_atomically(path, text.getvalue().encode("utf-8-sig" if for_excel else "utf-8"))


def _notes(marks: Marks) -> str:
    diagnoses = [
        f"{name}: {verdict.word}. {verdict.summary.removeprefix(f'{verdict.label}: ')}".strip()
        for name, verdict in marks.verdicts.items()
        if verdict.summary or not verdict.passed
    ]
    notes = [*["LATE"] * marks.file.origin.late, *marks.notes, *diagnoses]
    return " | ".join(note[:_MOST_IN_A_NOTE] for note in notes)


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking the text for a formula."""
    # Where the decimal mark is a comma, Excel starts a new cell at each semicolon.
    parts = readable(text).split(";")
    risky = ("=", "+", "-", "@")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(risky) else part for part in parts)
