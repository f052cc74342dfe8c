"""What a project consists of, and how its file is recognised."""

import dataclasses
import random
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..course import COURSE
from ..spec import DECLARED


class Ending(NamedTuple):
    """Why a game is over."""

    reason: str  # as in "the player gave up"
    is_win: bool = False


class Referee:
    """Follows one game by the rules, and raises Wrong where the program departs from them."""

    def __init__(self, arguments: Sequence[object], lines: Iterable[object]) -> None:
        self.arguments = list(map(str, arguments))  # for the command
        self.lines = list(map(str, lines))  # for the program's input

    def start(self, printed: str) -> None:
        """Judge what the program printed before it asked for anything."""

    def turn(self, line: str, printed: str) -> Ending | None:
        """Judge what it printed in reply to one line."""


class Project:
    """A starter file, `NAME.py`, and how to check it.

    games:  a referee for each game, simplest first.
    stages: its functions. Each answers the exercise of its name, unless `exercises` names another.
    """

    def __init__(
        self,
        name: str,
        games: Callable[[random.Random], Iterable[Referee]],
        stages: str,
        **exercises: str,
    ) -> None:
        self.name, self.games = name, games
        # With no lesson, or a learner's function could be taken for the one that it hands out.
        self.stages = {
            name: dataclasses.replace(DECLARED[exercises.get(name, name)], called=name, lesson=None)
            for name in stages.split()
        }


def project_of(file_name: str, source: str) -> Project | None:
    """The project that a Python file is. Its name counts least, since files get renamed."""
    projects: dict[str, Project] = COURSE.projects
    marker = re.search(r"# *\w+ project: *(\w+)", source)
    if marker and marker[1] in projects:
        return projects[marker[1]]
    if re.search(r"""Exercise\(["']\w+["']\)\.check\(my_""", source):
        return None  # a lesson that was saved as a script has many of the same functions
    defined = set(re.findall(r"(?m)^def +(?:my_)?(\w+)", source))
    found = [
        item for item in projects.values() if 2 * len(defined & {*item.stages}) > len(item.stages)
    ]
    found += [item for item in projects.values() if _squeezed(item.name) in _squeezed(file_name)]
    return found[0] if found else None


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
