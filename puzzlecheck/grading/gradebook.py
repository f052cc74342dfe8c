"""Put each student's mark in their row of the site's export, and keep every other cell."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from ..files import check_is_file
from .exercises import number_text
from .export import Export, number_in
from .marks import Total
from .roll import Entry
from .sheet import check_writable, write_csv
from .students import ANONYMOUS, Student

_STEP = Decimal("0.01")
_NO_MARK_WANTED = {"EX": "Excused", "N/A": "Not assigned"}
_GROUPS = "For work done in groups, the sheet needs a column `Group` with each student's."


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
        if self._match(students)[0]:
            return
        if all(student.name == ANONYMOUS for student in students):
            raise ValueError(
                "The hand-ins are anonymous, and the gradebook does not say whose each one is. "
                "Use --csv in place of --gradebook, and enter the marks in SpeedGrader."
            )
        raise ValueError(
            f"None of the students, such as {students[0]}, has a row of their own in the "
            f"gradebook. Are the two from the same class and assignment? {_GROUPS}"
        )

    def fill(self, totals: Sequence[Total]) -> tuple[list[Total], dict[str, list[str]]]:
        """Write the marked copy. Give each row's total, and whom the teacher should look at."""
        export, by_student = self.export, {total.student: total for total in totals}
        matches, doubtful = self._match(list(by_student))
        lists: dict[str, list[str]] = defaultdict(list)
        by_row = []
        for entry in export.entries:
            total = by_student[matches[entry]] if entry in matches else None
            old, name = entry.cells[export.place].strip(), str(entry.student)
            if words := _NO_MARK_WANTED.get(old.upper(), ""):
                lists[f"{words}, and left so"].append(name)
            elif not total:
                lists["In the gradebook, but with no hand-in that is surely theirs"].append(name)
            elif not total.is_marked:
                lists["Not entered, as nothing of theirs could be marked"].append(name)
            else:
                new = entry.cells[export.place] = self._written(self._scaled(total))
                words = f"{new} out of {self._written(export.maximum)}"
                if old and number_in(old) != number_in(new):
                    lists["Marks that were replaced"].append(f"{name}: {old} is now {new}")
            if total:
                by_row.append(replace(total, student=entry.student, entered=words))
        write_csv(self.paths[1], export.table(), export.delimiter, for_excel=export.is_excels)
        for student in [student for student in by_student if student not in matches.values()]:
            lists[self._why_not(student, doubtful)].append(str(student))
            by_row.append(replace(by_student[student], is_in_doubt=True))
        return by_row, lists

    def _why_not(self, student: Student, doubtful: Sequence[Student]) -> str:
        if student in doubtful:
            return "Not entered, as the name or the row fits more than one"
        if any(entry.student.id == student.id for entry in self.export.entries):
            return f"Not entered, as the row with that number has another name. {_GROUPS}"
        return "Handed in, but not in the gradebook"

    def _match(self, students: Sequence[Student]) -> tuple[dict[Entry, Student], list[Student]]:
        """The hand-in of each row, and the hand-ins whose row is in doubt."""
        claims: dict[Entry, list[Student]] = defaultdict(list)
        doubtful = []
        for student in students:
            groups = {entry: entry.group_called(student) for entry in self.export.entries}
            found = {entry: group for entry, group in groups.items() if group} or {
                entry: entry.student.id for entry in groups if entry.fits(student)
            }
            if len({*found.values()}) > 1:
                doubtful.append(student)
            for entry in found:
                claims[entry].append(student)
        matches = {}
        for entry, claimants in claims.items():
            # An id outranks a name.
            first, *rivals = [student for student in claimants if student.id] or claimants
            if not rivals and first not in doubtful:
                matches[entry] = first
        seen = {student for claimants in claims.values() for student in claimants}
        return matches, [*(seen - {*matches.values()})]

    def _scaled(self, total: Total) -> Decimal:
        maximum = self.export.maximum
        exact = maximum * total.score / (total.out_of or 1)
        return min(exact.quantize(_STEP, ROUND_HALF_UP), maximum)

    def _written(self, number: Decimal) -> str:
        return number_text(number).replace(".", self.export.point)
