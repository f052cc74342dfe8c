"""Which exercises count, for each file and for the class."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from ..course import COURSE
from .exercises import course, find_lesson
from .submission import Submission


class Syllabus:
    """What the command says should be marked."""

    def __init__(self, own: list[str], lesson: str | None, only: Sequence[str] = ()) -> None:
        self.own, self.lesson = own, lesson
        self.dropped: set[str] = set()
        self.known = [*course(), *dict.fromkeys(own)]
        words = re.findall(r"[^\s,;]+", " ".join(only))
        if only and not words:
            raise ValueError("--only needs names, with commas between them.")
        chosen = {name for word in words for name in self._meant_by(word)}
        self.only = [name for name in self.known if name in chosen]

    def _meant_by(self, word: str) -> list[str]:
        name = word.removeprefix("my_")
        if name in self.known:
            return [name]
        project = word.removesuffix(".py")
        try:
            lesson = project if project in COURSE.projects else find_lesson(word)
        except ValueError:
            close = get_close_matches(name, self.known, n=1, cutoff=0.75)
            guess = f"Did you mean {close[0]!r}? " if close else ""
            raise ValueError(
                f"--only: no exercise, lesson or project is called {word!r}. {guess}"
                "For one of your own, give its file with --exercises."
            ) from None
        return [name for name, home in course().items() if home == lesson]

    def assign(self, submissions: Sequence[Submission]) -> list[Submission]:
        """Give each file its exercises. Data that is used, or a helper with none, is left out."""
        used = {
            other
            for item in submissions
            for place, other in item.neighbours.items()
            if place.partition("/")[0] in item.named
        }
        kept = [
            item
            for item in submissions
            if item not in used or item.lesson or item.answered & {*self.own}
        ]
        for item in kept:
            self._set_lesson(item)
        homes = course() | {name: _home_of(name, kept) for name in self.own}
        for item in kept:
            found = item.answered & {*(self.only or self.own)}
            if item.lesson or (item.answered | item.checked) & {*self.own}:
                found |= {name for name in homes if homes[name] == (item.lesson or "")}
            if item.edition and item.lesson and not self.only:
                held = self._as_handed_out(item, kept)
                self.dropped |= found - held - {*self.own}
                found = held | (found & {*self.own})
            item.exercises = [name for name in self.only or homes if name in found]
            if item.is_read and not item.exercises:
                item.notes.append(self._why_none(item))
        return kept

    def _as_handed_out(self, copy: Submission, files: Sequence[Submission]) -> set[str]:
        """The exercises of a lesson as its teacher, or an earlier edition, had them.

        What most copies lack was dropped. A student gains nothing by deleting what the rest have.
        """
        peers = [
            item for item in files if (item.lesson, item.edition) == (copy.lesson, copy.edition)
        ]
        counts = Counter(name for item in peers for name in item.answered | item.checked)
        held = {name for name in counts if 2 * counts[name] >= len(peers)}
        return {
            name
            for name, home in COURSE.lessons_by_exercise.items()
            if (home == copy.lesson and name in held | copy.answered)
            or (home > str(copy.lesson) and name in held & copy.checked)  # it has since moved on
        }

    def _set_lesson(self, item: Submission) -> None:
        if self.lesson and not item.is_project and (item.lesson or not item.is_script):
            if item.lesson and item.lesson != self.lesson:
                note = f"This looks like lesson {item.lesson}, but was marked as {self.lesson}."
                item.notes.insert(0, note)
                item.edition = None
            item.lesson = self.lesson

    def _why_none(self, item: Submission) -> str:
        if item.lesson:
            kind = "the project" if item.is_project else "lesson"
            return f"This is {kind} {item.lesson}, and none of its exercises counts here."
        return "No exercise was found in this file. If it has some, use --lesson or --exercises."

    def columns(self, submissions: Sequence[Submission]) -> list[str]:
        """The exercises that any file has, in the order of the course."""
        found = {name for item in submissions for name in item.exercises}
        return self.only or [name for name in self.known if name in found]

    def expected(self, submissions: Sequence[Submission]) -> list[str]:
        """What every student's mark is out of. One student's wrong lesson must not add to it."""
        marked = [item for item in submissions if item.can_be_marked]
        students = {item.origin.student for item in marked}
        pairs = {(item.origin.student, name) for item in marked for name in item.exercises}
        counts = Counter(name for _, name in pairs)
        return self.only or [
            name for name in self.known if name in self.own or 2 * counts[name] > len(students)
        ]

    def check_all_alike(self, submissions: Sequence[Submission]) -> None:
        """A gradebook's column has one maximum, so what counts is not left to a guess."""
        marked = [item for item in submissions if item.can_be_marked]
        expected = self.expected(marked)
        kinds = {(item.lesson, *item.exercises) for item in marked if item.edition}
        has_others = {name for item in marked for name in item.exercises} - {*expected}
        if has_others or len(kinds) > len({lesson for lesson, *_ in kinds}):
            counts = Counter(
                f"{item.lesson} with {len(item.exercises)} exercises"
                for item in marked
                if item.lesson
            )
            found = ", ".join(f"{count} of {lesson}" for lesson, count in counts.most_common())
            example = ",".join(expected or marked[0].exercises)
            raise ValueError(
                f"The students' files differ: there are {found}. Say which lessons or exercises "
                f"count, as in --only {example}."
            )

    def undeclared(self, submissions: Sequence[Submission]) -> list[str]:
        """The exercises that notebooks check, and that this run knows nothing of."""
        checked = {name for item in submissions for name in item.checked}
        return [] if self.only else sorted(checked - {*self.known})


def _home_of(name: str, submissions: Sequence[Submission]) -> str:
    """The lesson that a teacher's exercise was added to: a row of that lesson has to have it."""
    holders = [item for item in submissions if name in item.answered] or submissions
    lessons = Counter(item.lesson or "" for item in holders if item.is_read)
    return max(lessons, key=lessons.__getitem__, default="")
