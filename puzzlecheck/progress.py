"""How far a learner has come, read from the checks that are saved in their lessons.

Nothing is run and nothing else is stored, so progress moves with the folder.
"""

import re
from collections.abc import Iterator

from .cards.result import Note
from .course import COURSE, Lesson
from .files import PathName, tidy_path
from .notebooks import Cell, read_notebook, why_unread

_CHECK = re.compile(r"(?m)^[^#\n]*\.check\(\s*my_(\w+)")
_HOW_IT_COUNTS = "An exercise counts once its check says Correct and you have saved the lesson."


def progress(folder: PathName = ".") -> "Progress":
    """The map of the course, with the exercises that the saved lessons in a folder have passed."""
    place = tidy_path(folder)
    if not place.is_dir():
        raise NotADirectoryError(
            f"There is no folder called {str(place)!r}. Give the folder that holds your lessons."
        )
    passed: set[str] = set()
    offered: set[str] = set()
    lessons = []
    problems = []
    for path in sorted(place.glob("[!.]*.ipynb")):
        try:
            for cell in read_notebook(path)["cells"]:
                passed.update(marks_in(cell))
                offered.update(checked_in(cell))
            lessons.append(path.stem)
        except (OSError, ValueError) as error:
            problems.append(f"{why_unread(path, error)} It was not counted.")
    # A teacher may have dropped an exercise from a lesson.
    expected = {name for name, lesson in COURSE.lessons_by_exercise.items() if lesson in lessons}
    return Progress(passed, expected - offered - passed, problems)


def checked_in(cell: Cell) -> set[str]:
    """The exercises that a cell checks."""
    return set(_CHECK.findall(cell["source"])) if cell["cell_type"] == "code" else set()


def marks_in(cell: Cell) -> Iterator[str]:
    """The exercises whose card, saved under this cell, earns a mark."""
    for output in cell.get("outputs", []):
        match output:
            case {"metadata": {"puzzlecheck": {"exercise": str(name), "earns_mark": earns_mark}}}:
                yield from [name] if earns_mark else []
            case {"data": {"text/plain": str(words) | [str(words), *_] as card}}:
                # A card that version 0.1 saved has only its words.
                if words.startswith("Correct. ") and "It earns no mark, though" not in str(card):
                    yield from _CHECK.findall(cell["source"])[-1:]


class Progress:
    """A table of the lessons: text in a terminal, and with links in a notebook."""

    def __init__(self, passed: set[str], dropped: set[str], problems: list[str]) -> None:
        self._problems = problems
        self._done: dict[str, list[bool]] = {lesson.name: [] for lesson in COURSE.lessons}
        for exercise, lesson in COURSE.lessons_by_exercise.items():
            if exercise not in dropped:
                self._done[lesson].append(exercise in passed)

    def _summary(self) -> str:
        exercises = [
            (lesson, number, is_done)
            for lesson in COURSE.lessons
            for number, is_done in enumerate(self._done[lesson.name], 1)
        ]
        passed = [place for place, (_, _, is_done) in enumerate(exercises) if is_done]
        # Go on from the furthest one passed: a stretch that was skipped waits until the end.
        start = max(passed, default=0)
        for lesson, number, is_done in exercises[start:] + exercises[:start]:
            if not is_done:
                upcoming = f"next: {lesson.number}, exercise {number}"
                return f"{len(passed)} of {len(exercises)}; {upcoming}"
        return f"{len(passed)} of {len(exercises)}; you have done them all"

    def _marks(self, lesson: Lesson, done: str, waiting: str) -> str:
        return " ".join(done if is_done else waiting for is_done in self._done[lesson.name])

    def __repr__(self) -> str:
        width = max(len(lesson.title) for lesson in COURSE.lessons) + 2
        rows = []
        for part, lessons in COURSE.parts.items():
            rows.append(part)
            for lesson in lessons:
                marks = self._marks(lesson, "[x]", "[ ]")
                rows.append(f"{lesson.number:<4}{lesson.title:<{width}}{marks}".rstrip())
        return "\n".join([*rows, "", *self._problems, _HOW_IT_COUNTS, self._summary()])

    def _repr_html_(self) -> str:
        rows = [["", "<b>Lesson</b>", "<b>Its question</b>", "<b>Exercises</b>"]]
        for part, lessons in COURSE.parts.items():
            for lesson in lessons:
                title = f"{lesson.number.lstrip('0')}. {lesson.title}"
                rows.append(
                    [
                        f"<b>{part}</b>" if lesson is lessons[0] else "",
                        f'<a href="{lesson.name}.ipynb">{title}</a>',
                        lesson.question,
                        self._marks(lesson, "●", "○"),
                    ]
                )
        cell = '<td style="text-align:left;font-size:14px">{}</td>'
        table = "".join(f"<tr>{''.join(map(cell.format, row))}</tr>" for row in rows)
        note = Note.of(self._summary(), [_HOW_IT_COUNTS, *self._problems])
        return f"{note._repr_html_()}<table>{table}</table>"
