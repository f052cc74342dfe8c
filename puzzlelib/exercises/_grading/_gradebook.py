"""Fill one column of Canvas's gradebook or Moodle's grading worksheet, and keep the rest."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from ..._support.encoding import decode
from ..._support.files import check_is_file
from ._marks import Total
from ._sheet import check_writable, write_csv
from ._students import Student

_PARTICIPANT = re.compile(r"\D+?(\d+)")  # Moodle's "Participant 123", in any language
_NUMBER = re.compile(r"(\d+|\d{1,3}(?:([,.\s'])\d{3})+)(?:(?!\2)([.,])(\d+))?")
_LEAST_COLUMNS = 3


@dataclass(eq=False)
class _Entry:
    """A student's row."""

    student: Student
    cells: list[str]
    keys: set[tuple[str, ...]]  # what a folder of theirs may be called


class Gradebook:
    """A site's export. All that can be wrong with it shows here, before the work."""

    def __init__(self, path: Path, column: str | None) -> None:
        check_is_file(path, "the site's CSV export")
        self.marked_path = path.with_name(f"{path.stem}-marked.csv")
        data = path.read_bytes()
        text = decode(data)
        self._for_excel = data.startswith(codecs.BOM_UTF8) or text.encode() != data
        try:
            if data.startswith((b"PK", b"\xd0\xcf")):
                raise ValueError("it is a workbook. Save it as CSV")
            self._delimiter, self._rows = _table(text)
            self._read(column)
        except (ValueError, csv.Error) as error:
            raise ValueError(f"Cannot use '{path}' as the gradebook: {error}.") from None
        check_writable(self.marked_path)

    def _read(self, column: str | None) -> None:
        table = [row for row in self._rows if any(map(str.strip, row))]
        while table and sum(bool(cell.strip()) for cell in table[0]) < _LEAST_COLUMNS:
            del table[0]  # a title
        self._heads = [cell.strip() for cell in table[0]] if table else []
        body = table[1:]
        for row in body:
            row += [""] * (len(self._heads) - len(row))
        if _keyed("ID") in map(_keyed, self._heads) and not _PARTICIPANT.fullmatch(_first(body)):
            maximum = self._read_canvas(body, column)
        elif _PARTICIPANT.fullmatch(_first(body)):
            maximum = self._read_moodle(body, column)
        else:
            raise ValueError(
                "it has neither Canvas's column `ID` nor Moodle's `Identifier`. "
                "Export the gradebook from Canvas, or download Moodle's grading worksheet"
            )
        self.column = self._heads[self._place]
        self.maximum, point = _maximum(maximum, self.column)
        self._point = point or ("," if self._delimiter == ";" else ".")

    def _read_canvas(self, body: list[list[str]], column: str | None) -> str:
        ids = [*map(_keyed, self._heads)].index(_keyed("ID"))
        points = [row for row in body if "points possible" in row[0].lower()]
        if not points:
            raise ValueError("its row `Points Possible` is missing. Export it again")
        choices = [place for place, head in enumerate(self._heads) if re.search(r"\(\d+\)$", head)]
        self._place = self._column(column, choices, choices)
        self._entries = [
            self._entry(row, row[0], re.sub(r"[.,]0+$", "", row[ids].strip()))
            for row in body
            if row[ids].strip()
        ]
        return points[0][self._place]

    def _read_moodle(self, body: list[list[str]], column: str | None) -> str:
        """In any language, the maximum stands after the grade."""
        found = [(row, _PARTICIPANT.fullmatch(row[0].strip())) for row in body]
        self._entries = [self._entry(row, row[1], match[1]) for row, match in found if match]
        places = range(1, len(self._heads) - 1)
        after = {
            place: {item.cells[place + 1].strip() for item in self._entries} for place in places
        }
        choices = [place for place in places if all(map(_NUMBER.fullmatch, after[place]))]
        english = [place for place in places if _keyed(self._heads[place]) == _keyed("Grade")]
        self._place = self._column(column, english or choices, english)
        if len(after[self._place]) > 1:
            raise ValueError(f"the maximum after {self._heads[self._place]!r} is not one number")
        return after[self._place].pop()

    def _column(self, wanted: str | None, choices: list[int], defaults: list[int]) -> int:
        """The column with that heading, or with that title before its number."""
        if wanted is not None:
            heads = {place: _tidy(head) for place, head in enumerate(self._heads)}
            defaults = [place for place in choices if heads[place] == _tidy(wanted)] or [
                place
                for place in choices
                if re.sub(r" ?\(\d+\)$", "", heads[place]) == _tidy(wanted)
            ]
        if len(defaults) == 1:
            return defaults[0]
        if not choices:
            raise ValueError("it has no column for an assignment's marks")
        names = ", ".join(f'"{self._heads[place]}"' for place in defaults or choices)
        many = "more than one" if defaults else "no"
        problem = "" if wanted is None else f"it has {many} column for marks called {wanted!r}. "
        raise ValueError(
            f"{problem or 'which column is to be filled? '}Give --column one of {names}"
        )

    def _entry(self, row: list[str], name: str, number: str) -> _Entry:
        personal = [
            cell
            for head, cell in zip(self._heads, row, strict=False)
            if re.search(r"(?i)\bID\b", head) or "@" in cell
        ]
        words = [name, number, *personal, *(cell.split("@")[0] for cell in personal)]
        return _Entry(Student(name.strip(), number), row, set(map(_keyed, words)) - {()})

    def _match(self, students: Sequence[Student]) -> tuple[dict[_Entry, Student], list[Student]]:
        """The student of each row, and the students whose row is in doubt."""
        claims = {
            student: [
                entry
                for entry in self._entries
                if (
                    entry.student.id == student.id
                    if student.id
                    else _keyed(student.name) in entry.keys
                )
            ]
            for student in students
        }
        ranks = Counter(
            (entry, bool(student.id)) for student in claims for entry in claims[student]
        )
        matches: dict[_Entry, Student] = {}
        doubtful = []
        for student, entries in claims.items():
            # A site's id outranks a folder's name.
            rivals = sum(ranks[e, True] + (0 if student.id else ranks[e, False]) for e in entries)
            if len({entry.student.id for entry in entries}) > 1 or rivals > len(entries):
                doubtful.append(student)
            else:
                matches |= dict.fromkeys(entries, student)
        return matches, doubtful

    def check_students(self, students: Sequence[Student]) -> None:
        """Refuse the sheet of another class or assignment."""
        if not self._match(students)[0]:
            raise ValueError(
                f"Nobody who handed in, such as {students[0]}, can be told in the gradebook. "
                "Are the two from the same class and assignment?"
            )

    def named(self, totals: Sequence[Total]) -> list[Total]:
        """With each name as the site spells it, since Canvas's files have only `lovelaceada`."""
        matches, _ = self._match([total.student for total in totals])
        names = {student: entry.student for entry, student in matches.items()}
        return [replace(total, student=names.get(total.student, total.student)) for total in totals]

    def fill(self, totals: Sequence[Total]) -> dict[str, list[str]]:
        """Write the marked copy, and give the students that the teacher should look at."""
        by_student = {total.student: total for total in totals}
        matches, doubtful = self._match(list(by_student))
        filled = {entry: item for entry, item in matches.items() if by_student[item].is_marked}
        replaced = []
        for entry, student in filled.items():
            old, new = entry.cells[self._place].strip(), self._scaled(by_student[student])
            if old and _value(old) != _value(new):
                replaced.append(f"{entry.student}: {old} is now {new}")
            entry.cells[self._place] = new
        write_csv(self.marked_path, self._rows, self._delimiter, for_excel=self._for_excel)
        placed = {*matches.values(), *doubtful}
        return {
            "Handed in, but not in the gradebook": [str(s) for s in by_student if s not in placed],
            "Not entered, as the name or the row fits more than one": [*map(str, doubtful)],
            "Not entered, as nothing of theirs could be marked": [
                str(entry.student) for entry in matches if entry not in filled
            ],
            "In the gradebook, but with no hand-in that is surely theirs": [
                str(entry.student) for entry in self._entries if entry not in matches
            ],
            "Marks that were replaced": replaced,
        }

    def _scaled(self, total: Total) -> str:
        mark = (self.maximum * total.score / len(total.best)).quantize(
            Decimal("0.01"), ROUND_HALF_UP
        )
        return f"{min(mark, self.maximum).normalize():f}".replace(".", self._point)


def _table(text: str) -> tuple[str, list[list[str]]]:
    """The delimiter to write with, and the rows. Neither site takes tabs, or Excel's `sep=`."""
    text = re.sub(r"\A\"?sep=.\"?[\r\n]+", "", text)
    tables = {
        mark: list(csv.reader(io.StringIO(text, newline=""), delimiter=mark)) for mark in ",;\t"
    }
    delimiter = max(tables, key=lambda mark: max(map(len, tables[mark][:5]), default=0))
    return delimiter.replace("\t", ","), tables[delimiter]


def _first(body: list[list[str]]) -> str:
    return body[0][0].strip() if body else ""


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _keyed(text: str) -> tuple[str, ...]:
    """The same for "Lovelace, Ada" and for a folder called ada_lovelace."""
    return tuple(sorted(re.findall(r"[^\W_]+", _tidy(text))))


def _value(text: str) -> Decimal | None:
    match = _NUMBER.fullmatch(text.strip())
    return Decimal(f"{re.sub(r'[^0-9]', '', match[1])}.{match[4] or 0}") if match else None


def _maximum(text: str, column: str) -> tuple[Decimal, str | None]:
    """Its value, and its decimal mark."""
    match, value = _NUMBER.fullmatch(text.strip()), _value(text)
    if not (match and value) or value > 10**6:
        raise ValueError(f"the maximum of {column!r} is {text!r}. It has to be a number above 0")
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", text.strip()):
        raise ValueError(
            f"the maximum of {column!r} is {text!r}, which can be read in two ways. "
            "Write it with two decimals, or none"
        )
    return value, match[3]
