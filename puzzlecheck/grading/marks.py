"""What grading finds out about a file, and about a student."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from ..cards.result import NOT_ATTEMPTED, PASSED, Result
from .exercises import course, number_text, points_of
from .students import Student
from .submission import Submission


class Settings(NamedTuple):
    """How a run of the grader marks."""

    seed: int
    seconds: float  # for each statement that a student wrote
    in_full: bool  # will a learner read the diagnoses? Finding a line takes a moment
    own_files: list[str]  # where the teacher's own exercises are declared
    home_variables: list[str]  # a course's, which say where it writes
    caches: dict[str, str]  # folders that may be read, by the variable that names each


class Verdict(NamedTuple):
    """How an answer, or a statement, fared."""

    label: str  # a few fixed words, for counting a class's mistakes
    summary: str = ""
    fault: str = ""  # alike for answers that go wrong alike, if the label says too little
    details: str = ""  # for the learner: the input, and the answer that was expected
    card: str = ""  # the same as HTML
    code: str = ""  # the answer, with the student's helpers

    @classmethod
    def of(cls, result: Result) -> "Verdict":
        if result.label == NOT_ATTEMPTED:
            return cls(NOT_ATTEMPTED, card=result._repr_html_() if result.listing else "")
        if result.passed:
            return cls(PASSED, card=result._repr_html_())
        summary = result.problem.partition("\n")[0] or result.summary
        return cls(result.label, summary, details=result.message, card=result._repr_html_())

    @property
    def passed(self) -> bool:
        return self.label == PASSED

    @property
    def attempted(self) -> bool:
        return self.label != NOT_ATTEMPTED

    @property
    def word(self) -> str:
        return "correct" if self.passed else self.label


class _Scored:
    """Verdicts by exercise, and what they add up to."""

    verdicts: dict[str, Verdict]

    @property
    def score(self) -> Decimal:
        return _points(name for name, verdict in self.verdicts.items() if verdict.passed)

    @property
    def out_of(self) -> Decimal:
        return _points(self.verdicts)

    @property
    def share(self) -> Decimal:
        return self.score / (self.out_of or 1)


@dataclass
class Marks(_Scored):
    """One file's verdicts by exercise, and notes on the file as a whole."""

    file: Submission
    verdicts: dict[str, Verdict]
    notes: list[str]
    shelf: Path | None = None  # where the verdicts are in full

    def shelve(self, path: Path) -> None:
        """Keep the cards on the disk, so that memory does not grow with the class."""
        path.write_text(json.dumps(self.verdicts), "ascii")
        self.shelf = path
        self.verdicts = {
            name: verdict._replace(details="", card="", code="")
            for name, verdict in self.verdicts.items()
        }


def _verdict_in(row: Marks | None, exercise: str) -> Verdict:
    if row:
        return row.verdicts[exercise]
    return Verdict(NOT_ATTEMPTED, "No file that was handed in has this exercise.")


def in_full(row: Marks | None, exercise: str) -> Verdict:
    if row and row.shelf:
        return Verdict(*json.loads(row.shelf.read_bytes())[exercise])
    return _verdict_in(row, exercise)


def _points(exercises: Iterable[str]) -> Decimal:
    return Decimal(number_text(sum(map(points_of, exercises))))


@dataclass
class Total(_Scored):
    """A student's files, and the one that did best at each exercise."""

    student: Student
    rows: list[Marks]
    best: dict[str, Marks | None]
    entered: str = ""  # the mark as the gradebook has it
    is_in_doubt: bool = False  # the gradebook has no row that is surely theirs

    def __post_init__(self) -> None:
        self.verdicts = {name: _verdict_in(row, name) for name, row in self.best.items()}

    @property
    def mark(self) -> str:
        return f"{self.score} out of {self.out_of}" if self.is_marked else "Not marked"

    @property
    def late(self) -> bool:
        return any(row.file.origin.late for row in self.rows)

    @property
    def is_marked(self) -> bool:
        """Someone who handed in only a PDF has no mark yet, which is not a mark of 0."""
        return any(row.file.can_be_marked for row in self.rows)


def totals(marks: Sequence[Marks], expected: Sequence[str]) -> list[Total]:
    """Each student's marks, on the exercises expected of all and any more that they handed in."""
    by_student: dict[Student, list[Marks]] = defaultdict(list)
    for row in marks:
        by_student[row.file.origin.student].append(row)
    return [
        Total(student, by_student[student], _best(by_student[student], expected))
        for student in sorted(by_student, key=lambda student: str(student).casefold())
    ]


def _best(rows: Sequence[Marks], expected: Sequence[str]) -> dict[str, Marks | None]:
    """A copy of a lesson counts as it is, since an earlier edition may have fewer exercises."""
    copies = {row.file.lesson for row in rows if row.file.can_be_marked and row.file.edition}
    held = {name for row in rows for name in row.verdicts}
    expected = [name for name in expected if name in held or course().get(name, "") not in copies]
    best: dict[str, Marks | None] = dict.fromkeys(expected)
    for row in rows:
        for name, verdict in row.verdicts.items() if row.file.can_be_marked else ():
            rival = _verdict_in(best.get(name), name)
            if (verdict.passed, verdict.attempted) >= (rival.passed, rival.attempted):
                best[name] = row
    return best
