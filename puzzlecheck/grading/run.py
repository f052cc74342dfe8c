"""One run of the grader. All that can be refused is refused before any student's code is run."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from .copies import add_remarks
from .exercises import check_own, declare_own, find_lesson
from .feedback import check_folder, write_feedback
from .finding import find_files
from .gradebook import Gradebook
from .marking import grade
from .marks import Marks, Settings, Total, totals
from .reading import Submission, read_submissions
from .report import report, sections, unmarked
from .sheet import check_sheet, write_sheet
from .syllabus import Syllabus


@dataclass(kw_only=True)
class Request:
    """The command's options."""

    paths: Sequence[str]
    exercises: Sequence[Path]
    only: str | None
    lesson: str | None
    csv: Path | None
    gradebook: Path | None
    column: str | None
    feedback: Path | None
    seed: int
    seconds: float
    jobs: int


class Run:
    """A class that has been read, and is ready to be marked."""

    def __init__(self, request: Request, scratch: Path) -> None:
        self.request = request
        self.syllabus = _syllabus(request)
        self.book = Gradebook(request.gradebook, request.column) if request.gradebook else None
        inputs = [*request.exercises]
        if request.gradebook and self.book:
            inputs += [request.gradebook, self.book.marked_path]
        if request.csv:
            check_sheet(request.csv, [*inputs, *map(Path, request.paths)])
        if request.feedback:
            check_folder(request.feedback)
        teachers = [*inputs, *filter(None, [request.csv, request.feedback])]
        found = find_files(request.paths, teachers, scratch)
        self.submissions = self.syllabus.assign(read_submissions(*found))
        _check_there_is_work(self.submissions, request.paths)
        self.expected = self.syllabus.expected(self.submissions)
        if self.book:
            self.syllabus.check_all_alike(self.submissions)
            self.book.check_students(sorted({item.origin.student for item in self.submissions}))
        written = request.csv or request.gradebook or request.feedback
        self.in_full = not written or len(self.submissions) == 1
        self.marks: list[Marks] = []

    def mark(self) -> None:
        """Mark every file, and give the marks out. An interrupted run keeps its finished rows."""
        print("Running the files' code with your permissions: no sandbox.", file=sys.stderr)
        try:
            self._grade()
        except KeyboardInterrupt:
            self._stop_early()
            raise
        by_student = self._conclude()
        title = "Not marked, as no file was given with --exercises that declares them"
        left_out = {
            "Could not be marked": unmarked(self.submissions),
            title: self.syllabus.undeclared(self.submissions),
        }
        told = [report(self.marks, by_student, in_full=self.in_full), sections(left_out)]
        try:  # files first, since `| head` ends the program. If they fail, the marks still show
            told += self._write(by_student)
        finally:
            print("\n\n".join(filter(None, told)))

    def _grade(self) -> None:
        request = self.request
        own_files = tuple(str(path.absolute()) for path in request.exercises)
        cards = self.in_full or bool(request.feedback)
        settings = Settings(request.seed, request.seconds, cards, own_files)
        with tqdm(total=len(self.submissions), unit="file", disable=None) as bar:

            def finished(row: Marks) -> None:
                self.marks.append(row)
                bar.update()

            grade(self.submissions, finished, settings, jobs=request.jobs)

    def _conclude(self) -> list[Total]:
        self.marks.sort(key=lambda row: row.file.name.casefold())
        add_remarks(self.marks)
        return totals(self.marks, self.expected)

    def _stop_early(self) -> None:
        """A student's other files may be still to come, so only the rows are given out."""
        by_student, csv = self._conclude(), self.request.csv
        news = f"\nStopped after {len(self.marks)} of {len(self.submissions)}."
        if csv and self.marks:
            write_sheet(csv, self.marks, self.syllabus.columns(self.submissions))
            news += f" Their marks are in {csv}."
        elif self.marks:
            print(report(self.marks, by_student, in_full=True))
        print(news, end="", file=sys.stderr)

    def _write(self, by_student: list[Total]) -> Iterator[str]:
        """Write each kind of file, and say so."""
        csv, feedback, book = self.request.csv, self.request.feedback, self.book
        if book:
            yield sections(book.fill(by_student))
            yield (
                f'"{book.export.column}" is filled in {book.marked_path}.\n'
                f"Full marks, {book.export.maximum.normalize():f}, "
                f"are for {', '.join(self.expected)}."
            )
        if csv:
            write_sheet(csv, self.marks, self.syllabus.columns(self.submissions))
            yield f"The marks are in {csv}."
        if feedback:
            write_feedback(feedback, book.named(by_student) if book else by_student)
            yield f"Each student's page is in {feedback}."


def _syllabus(request: Request) -> Syllabus:
    own = [name for path in request.exercises for name in declare_own(path)]
    for name in own:
        check_own(name)
    lesson = None if request.lesson is None else find_lesson(request.lesson)
    syllabus = Syllabus([*dict.fromkeys(own)], lesson)
    if request.only is not None:
        syllabus.choose(request.only)
    return syllabus


def _check_there_is_work(submissions: Sequence[Submission], words: Sequence[str]) -> None:
    if not any(item.can_be_marked for item in submissions):
        where = ", ".join(map(repr, words))
        reasons = unmarked(submissions) or ["There are no notebooks or Python files there."]
        raise ValueError(sections({f"Nothing in {where} can be marked.": reasons}))
