"""Read Canvas's gradebook or Moodle's grading worksheet, also after Excel has saved it again."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from ..encoding import decode
from .roll import Entry
from .students import Student

_PARTICIPANT = re.compile(r"(\D+?)(\d+)")  # Moodle's "Participant 123", in any language
_ASSIGNMENT = re.compile(r" ?\(\d+\)$")  # Canvas's number, after a title
_NUMBER = re.compile(r"(\d+|\d{1,3}(?:([,.\s'])\d{3})+)(?:(?!\2)([.,])(\d+))?")
# Headings are three or more cells that are not empty. A line with fewer, above them, is a title.
_HEADINGS = re.compile(r"(?<![^\r\n])(?:[^\r\n]*?[^,;\t\r\n][,;\t]){2}[^\r\n]+")
_LARGEST_MAXIMUM = 10**6


class Export:
    """The cells of a sheet, its students, and the column to fill."""

    def __init__(self, data: bytes, column: str | None) -> None:
        if data.startswith((b"PK", b"\xd0\xcf")):
            raise ValueError("it is a workbook. Save it as CSV")
        text = decode(data)
        self.added: list[int] = []
        self.is_excels = data.startswith(codecs.BOM_UTF8) or text.encode() != data
        self.delimiter, self.rows, top = _table(text)
        self._headings = [cell.strip() for cell in self.rows[top]]
        self._heads = [*map(_tidy, self._headings)]
        body = [row for row in self.rows[top + 1 :] if any(map(str.strip, row))]
        for row in body:
            row += [""] * (len(self._heads) - len(row))
        if body and _PARTICIPANT.fullmatch(body[0][0].strip()):
            maximum = self._read_moodle(body, column)
        elif "id" in self._heads:
            maximum = self._read_canvas(body, column)
        else:
            raise ValueError(
                "it has no column `ID`, as Canvas's export has, and does not start with "
                "`Identifier` and its participants, as Moodle's grading worksheet does"
            )
        self.column = self._headings[self.place]
        self.maximum, point = _maximum(maximum, self.column)
        self.point = point or ("," if self.delimiter == ";" else ".")

    def _read_canvas(self, body: list[list[str]], column: str | None) -> str:
        ids, groups = self._heads.index("id"), self._columns("group")
        names = self._columns("student") or self._columns("lastname", "firstname") or [0]
        points = [row for row in body if "points possible" in _tidy(row[names[0]])]
        if not points:
            raise ValueError("its row `Points Possible` is missing. Export it again")
        choices = [place for place, head in enumerate(self._heads) if _ASSIGNMENT.search(head)]
        self.place = self._choose(column, choices, usual=choices)
        self.added = groups  # by the teacher. Canvas would take it for a new assignment
        self.entries = [
            self._entry(row, ", ".join(row[at].strip() for at in names), number, groups)
            for row in body
            if (number := re.sub(r"[.,]0+$", "", row[ids].strip()))
        ]
        return points[0][self.place]

    def _read_moodle(self, body: list[list[str]], column: str | None) -> str:
        """In any language, the name comes second, and the maximum stands after the grade."""
        found = [(row, match) for row in body if (match := _PARTICIPANT.fullmatch(row[0].strip()))]
        cells = [{row[place].strip() for row, _ in found} for place in range(len(self._heads))]
        english = self._columns("grade")
        choices = [
            place
            for place in english or range(2, len(cells))
            if place + 1 < len(cells)
            and all(map(_NUMBER.fullmatch, cells[place + 1]))
            and (english or all(map(_NUMBER.fullmatch, cells[place] - {""})))
        ]
        if not choices:
            raise ValueError(
                "it has no column of grades with a number, the maximum, after it. "
                "If the assignment is graded on a scale, change it to points"
            )
        self.place = self._choose(column, choices, usual=english)
        maximum, *others = sorted(cells[self.place + 1])
        if others or (english and self._heads[self.place + 1] != "maximum grade"):
            raise ValueError(
                f"the column after {self._headings[self.place]!r} should be the maximum, "
                "with one number in every row"
            )
        # Blind marking leaves the names out. The status, which many rows share, then comes second.
        is_blind = self._heads[1] == "status" or 2 * len(cells[1]) < len(found)
        groups = self._columns("group") if english else range(2, self.place)
        self.entries = [
            self._entry(row, match[1] if is_blind else row[1], match[2], groups)
            for row, match in found
        ]
        return maximum

    def _columns(self, *heads: str) -> list[int]:
        return [self._heads.index(head) for head in heads if head in self._heads]

    def _choose(self, wanted: str | None, choices: list[int], usual: list[int]) -> int:
        """The column with the heading or title wanted, or else the only usual one."""
        if not choices:
            raise ValueError("it has no column for an assignment's marks")
        found = usual if wanted is None else self._called(_tidy(wanted), choices)
        if len(found) == 1:
            return found[0]
        names = ", ".join(f'"{self._headings[place]}"' for place in found or choices)
        problem = f"it has {'more than one' if found else 'no'} column for marks called {wanted!r}"
        raise ValueError(
            f"{problem if wanted else 'the column is not known'}. Give --column one of {names}"
        )

    def _called(self, name: str, places: Sequence[int]) -> list[int]:
        whole = [place for place in places if self._heads[place] == name]
        return whole or [item for item in places if _ASSIGNMENT.sub("", self._heads[item]) == name]

    def _entry(self, row: list[str], name: str, number: str, groups: Sequence[int]) -> Entry:
        pairs = zip(self._heads, row, strict=False)
        personal = [cell for head, cell in pairs if "id" in head.split() or "@" in cell]
        keys = [*personal, *(cell.split("@")[0] for cell in personal)]
        return Entry(Student(name.strip(), number), row, keys, [row[place] for place in groups])

    def table(self) -> list[list[str]]:
        """The cells that go back to the site."""
        return [[cell for at, cell in enumerate(row) if at not in self.added] for row in self.rows]


def number_in(cell: str) -> Decimal | None:
    """With a decimal point or comma, and anything between the thousands."""
    match = _NUMBER.fullmatch(_tidy(cell))
    return Decimal(f"{re.sub(r'[^0-9]', '', match[1])}.{match[4] or 0}") if match else None


def _maximum(cell: str, column: str) -> tuple[Decimal, str | None]:
    """Its value, and its decimal mark."""
    match, value = _NUMBER.fullmatch(_tidy(cell)), number_in(cell)
    opening = f"the maximum of {column!r} is {cell!r}"
    if not (match and value) or value > _LARGEST_MAXIMUM:
        raise ValueError(f"{opening}. It has to be a plain number above 0, such as 10")
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", match[0]):
        raise ValueError(f"{opening}, which can be read in two ways. Give it two decimals, or none")
    return value, match[3]


def _table(text: str) -> tuple[str, list[list[str]], int]:
    """The delimiter to write with, the rows, and where the headings are."""
    text = re.sub(r"\A\"?sep=.\"?[\r\n]+", "", text)  # neither site takes this line, or tabs
    headings = _HEADINGS.search(text)
    if not headings:
        raise ValueError("it holds no table")
    mark = csv.Sniffer().sniff(headings[0], ",;\t").delimiter
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=mark))
    return mark.replace("\t", ","), rows, len(text[: headings.start()].splitlines())


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
