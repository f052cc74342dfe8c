"""One run of the grader. All that can be refused is refused before any student's code is run."""

import asyncio
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from ..files import is_same_file
from .exercises import check_own, declare_own, find_lesson
from .feedback import ARCHIVE, write_feedback
from .finding import find_files
from .gradebook import Gradebook
from .marking import grade
from .marks import Marks, Settings, Total, totals
from .reading import read_submissions
from .report import write_report
from .sheet import check_output, check_writable, write_sheet
from .summary import sections, summary, unmarked
from .syllabus import Syllabus


@dataclass
class Request:
    """The options of the command, which the manual describes."""

    paths: Sequence[str]
    exercises: Sequence[Path] = ()
    only: Sequence[str] = ()
    lesson: str | None = None
    csv: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    feedback: Path | None = None
    report: Path | None = None
    seed: int = 0
    timeout: float = 20
    jobs: int = 1
    # The rest come from the course. `Settings` describes the first two.
    home_variables: list[str] = field(default_factory=list)
    caches: dict[str, str] = field(default_factory=dict)
    fill_caches: Callable[[str], None] = lambda code: None  # for some code that is about to run


def mark(request: Request) -> None:
    """Mark every file, and give the marks out. An interrupted run keeps its finished rows."""
    with tempfile.TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True) as scratch:
        _Run(request, Path(scratch)).mark()


class _Run:
    """A class that has been read, and is ready to be marked."""

    def __init__(self, request: Request, scratch: Path) -> None:
        self.request, self.scratch = request, scratch
        own = [check_own(name) for path in request.exercises for name in declare_own(path)]
        lesson = None if request.lesson is None else find_lesson(request.lesson)
        self.syllabus = Syllabus(own, lesson, request.only)
        self.book = Gradebook(request.gradebook, request.column) if request.gradebook else None
        inputs = [*request.exercises, *(self.book.paths if self.book else ())]
        taken = [*inputs, *map(Path, request.paths)]
        for option, path in [("--csv", request.csv), ("--report", request.report)]:
            if path:
                check_output(option, path, taken)
                taken.append(path)
        if folder := request.feedback:
            check_writable(folder / ARCHIVE if folder.exists() else folder)
            if any(is_same_file(folder / ARCHIVE, path) for path in taken):
                raise ValueError(
                    f"--feedback would overwrite '{folder / ARCHIVE}'. Choose another."
                )
        teachers = [*inputs, *filter(None, [request.csv, request.report, request.feedback])]
        self.files = self.syllabus.assign(
            read_submissions(*find_files(request.paths, teachers, scratch))
        )
        if not any(item.can_be_marked for item in self.files):
            where = ", ".join(map(repr, request.paths))
            reasons = unmarked(self.files) or ["There are no notebooks or Python files there."]
            raise ValueError(sections({f"Nothing in {where} can be marked.": reasons}))
        self.expected = self.syllabus.expected(self.files)
        if self.book:
            self.syllabus.check_all_alike(self.files)
            self.book.check_students(sorted({item.origin.student for item in self.files}))
        written = request.csv or request.gradebook or request.feedback or request.report
        self.in_full = not written or len(self.files) == 1
        self.marks: list[Marks] = []

    def mark(self) -> None:
        try:
            self._grade()
        except KeyboardInterrupt:
            # A student's other files may be still to come, so only the rows are given out.
            told = self._write_rows() or summary(self.marks, [], with_details=True)
            print(f"\nStopped after {len(self.marks)} of {len(self.files)}.", file=sys.stderr)
            print(told)
            raise
        by_student = totals(self.marks, self.expected)
        title = "Not marked, as no file was given with --exercises that declares them"
        left_out = {
            "Could not be marked": unmarked(self.files),
            title: self.syllabus.undeclared(self.files),
            "Not counted in copies of the lesson, which lack them": sorted(self.syllabus.dropped),
        }
        parts = [summary(self.marks, by_student, with_details=self.in_full), sections(left_out)]
        try:  # files first, since `| head` ends the program. If they fail, the marks still show
            parts += self._write(by_student)
        finally:
            print("\n\n".join(filter(None, parts)))

    def _grade(self) -> None:
        request = self.request
        own_files = [str(path.absolute()) for path in request.exercises]
        cards = self.in_full or bool(request.feedback or request.report)
        settings = Settings(
            request.seed, request.timeout, cards, own_files, request.home_variables, request.caches
        )
        with tqdm(total=len(self.files), unit="file", disable=None) as bar:

            def done(row: Marks) -> None:
                row.shelve(self.scratch / f"verdicts-{len(self.marks)}")
                self.marks.append(row)
                self.marks.sort(key=lambda row: row.file.name.casefold())
                bar.update()

            asyncio.run(grade(self.files, done, settings, request.jobs, request.fill_caches))

    def _write_rows(self) -> str:
        if not (self.request.csv and self.marks):
            return ""
        write_sheet(self.request.csv, self.marks, self.syllabus.columns(self.files))
        return f"The marks are in {self.request.csv}."

    def _write(self, by_student: list[Total]) -> Iterator[str]:
        """Write each kind of file, and say so."""
        if book := self.book:
            by_student, lists = book.fill(by_student)
            yield sections(lists)
            yield (
                f'"{book.export.column}" is filled in {book.paths[1]}.\n'
                f"Full marks, {book.export.maximum.normalize():f}, "
                f"are for {', '.join(self.expected)}."
            )
        yield self._write_rows()
        if report := self.request.report:
            write_report(report, by_student)
            yield f"Your page on the class is {report}."
        if folder := self.request.feedback:
            missed = write_feedback(folder, by_student, self.scratch)
            title = "Not in the zip file, as the site could not give it to them. Send their page"
            yield sections({title: [str(total.student) for total in missed]})
            yield f"Each student's page is in {folder}, and {folder / ARCHIVE} has them for upload."
