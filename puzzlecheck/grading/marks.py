"""What grading finds out about a file, and about a student."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..cards.result import NOT_ATTEMPTED, PASSED, Result
from .exercises import course
from .students import Student
from .submission import Submission

SLACK = 2  # on an exercise's time limits: the teacher's computer may be the slower one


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
    details: str = ""  # for the learner: the input, and the answer that was expected
    card: str = ""  # the same as HTML

    @classmethod
    def of(cls, result: Result) -> "Verdict":
        if result.label == NOT_ATTEMPTED:
            return cls(NOT_ATTEMPTED)
        if result.passed:
            return cls(PASSED, card=result._repr_html_())
        summary = result.problem.partition("\n")[0] or result.summary
        return cls(result.label, summary, result.message, result._repr_html_())

    @property
    def passed(self) -> bool:
        return self.label == PASSED

    @property
    def attempted(self) -> bool:
        return self.label != NOT_ATTEMPTED


@dataclass
class Marks:
    """One file's verdicts by exercise, and notes on the file as a whole."""

    file: Submission
    verdicts: dict[str, Verdict]
    notes: list[str]

    @property
    def score(self) -> int:
        return sum(verdict.passed for verdict in self.verdicts.values())


@dataclass
class Total:
    """A student's best verdict on each exercise, with the name of the file that earned it."""

    student: Student
    rows: list[Marks]
    best: dict[str, tuple[Verdict, str]]
    entered: str = ""  # the mark as the gradebook has it
    is_in_doubt: bool = False  # the gradebook has no row that is surely theirs

    @property
    def out_of(self) -> int:
        return len(self.best)

    @property
    def score(self) -> int:
        return sum(verdict.passed for verdict, _ in self.best.values())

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


def _best(rows: Sequence[Marks], expected: Sequence[str]) -> dict[str, tuple[Verdict, str]]:
    """A copy of a lesson counts as it is, since an earlier edition may have fewer exercises."""
    copies = {row.file.lesson for row in rows if row.file.can_be_marked and row.file.edition}
    held = {name for row in rows for name in row.verdicts}
    expected = [name for name in expected if name in held or course().get(name, "") not in copies]
    best = dict.fromkeys(expected, (Verdict(NOT_ATTEMPTED), ""))
    for row in rows:
        for name, verdict in row.verdicts.items() if row.file.can_be_marked else ():
            rival = best.get(name, (verdict, ""))[0]
            if (verdict.passed, verdict.attempted) >= (rival.passed, rival.attempted):
                best[name] = verdict, row.file.origin.own_name
    return best
