"""Tell whether a hand-in belongs to a row of the gradebook."""

import functools
import re
import unicodedata
from collections.abc import Iterable

from .students import Student


class Entry:
    """A student's row.

    keys:   what else a folder of theirs may be called, such as a login.
    groups: the cells that may name their group.
    """

    def __init__(
        self, student: Student, cells: list[str], keys: Iterable[str], groups: Iterable[str]
    ) -> None:
        self.student, self.cells = student, cells
        self._keys = {_words(key) for key in (*student, *keys)} - {()}
        self._groups = {_letters(group): group.strip() for group in groups if _letters(group)}

    def group_called(self, student: Student) -> str | None:
        """The group of theirs that a hand-in is named after. Its number is then no student's."""
        return self._groups.get(_letters(student.name)) if student.id else None

    def fits(self, student: Student) -> bool:
        """A number counts only if the name agrees, in any order, as far as both have one."""
        if not student.id:
            return _words(student.name) in self._keys
        if student.id != self.student.id:
            return False
        if _letters(student.name + student.id) == _letters(self.cells[0]):
            return True  # "Participant 7" in any language, under Moodle's blind marking
        ours = sorted(_letters(self.student.name))
        # Older versions of Moodle write "Group-Full Name".
        names = [student.name.split("-", cuts)[-1] for cuts in range(3)]
        return not ours or any(sorted(_letters(name)) in (ours, []) for name in names)


@functools.lru_cache(maxsize=64)
def _letters(text: str) -> str:
    """The same for a name with or without its accents, spaces and signs."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).upper().casefold()))


@functools.lru_cache(maxsize=64)
def _words(text: str) -> tuple[str, ...]:
    """The same for "Sample, Ada" and for a folder called ada_sample."""
    return tuple(
        sorted(re.findall(r"[^\s!-/:-@[-`{-~’]+", unicodedata.normalize("NFKC", text).casefold()))
    )
