"""Put each student's mark in their row of the site's export, and keep every other cell."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from ..files import check_is_file
from .export import Entry, Export, number_in
from .marks import Total
from .sheet import check_writable, write_csv
from .students import Student

_STEP = Decimal("0.01")


class Gradebook:
    """All that can be wrong with the file shows when it is opened, before the work."""

    def __init__(self, path: Path, column: str | None) -> None:
        check_is_file(path, "the site's CSV export")
        try:
            self.export = Export(path.read_bytes(), column)
        except (ValueError, csv.Error) as error:
            raise ValueError(f"Cannot use '{path}' as the gradebook: {error}.") from None
        self.paths = path, path.with_name(f"{path.stem}-marked.csv")
        check_writable(self.paths[1])

    def check_students(self, students: Sequence[Student]) -> None:
        """Refuse the sheet of another class or assignment."""
        if not self._match(students)[0]:
            raise ValueError(
                f"None of the students, such as {students[0]}, has a row of their own in the "
                "gradebook. Are the two from the same class and assignment?"
            )

    def named(self, totals: Sequence[Total]) -> list[Total]:
        """With each name as the site spells it, since Canvas's files have only `sampleada`."""
        matches, _ = self._match([total.student for total in totals])
        names = {student: entry.student for entry, student in matches.items()}
        return [replace(total, student=names.get(total.student, total.student)) for total in totals]

    def fill(self, totals: Sequence[Total]) -> dict[str, list[str]]:
        """Write the marked copy, and give the students that the teacher should look at."""
        export, by_student = self.export, {total.student: total for total in totals}
        matches, doubtful = self._match(list(by_student))
        filled = [entry for entry in matches if by_student[matches[entry]].is_marked]
        replaced = []
        for entry in filled:
            old, new = entry.cells[export.place].strip(), self._scaled(by_student[matches[entry]])
            if old and number_in(old) != number_in(new):
                replaced.append(f"{entry.student}: {old} is now {new}")
            entry.cells[export.place] = new
        write_csv(self.paths[1], export.rows, export.delimiter, for_excel=export.is_excels)
        known = {*matches.values(), *doubtful}
        return {
            "Handed in, but not in the gradebook": [
                str(student) for student in by_student if student not in known
            ],
            "Not entered, as the name or the row fits more than one": [*map(str, doubtful)],
            "Not entered, as nothing of theirs could be marked": [
                str(entry.student) for entry in matches if entry not in filled
            ],
            "In the gradebook, but with no hand-in that is surely theirs": [
                str(entry.student) for entry in export.entries if entry not in matches
            ],
            "Marks that were replaced": replaced,
        }

    def _match(self, students: Sequence[Student]) -> tuple[dict[Entry, Student], list[Student]]:
        """The student of each row, and the students whose row is in doubt."""
        fitting = {
            entry: [student for student in students if entry.fits(student)]
            for entry in self.export.entries
        }
        matches = {}
        for entry, found in fitting.items():
            claims = [student for student in found if student.id] or found  # an id outranks a name
            ids = {other.student.id for other in fitting if set(claims) & set(fitting[other])}
            if len(claims) == len(ids) == 1:
                matches[entry] = claims[0]
        seen = {student for found in fitting.values() for student in found} - {*matches.values()}
        return matches, [student for student in students if student in seen]

    def _scaled(self, total: Total) -> str:
        maximum = self.export.maximum
        mark = (maximum * total.score / len(total.best)).quantize(_STEP, ROUND_HALF_UP)
        return f"{min(mark, maximum).normalize():f}".replace(".", self.export.point)
