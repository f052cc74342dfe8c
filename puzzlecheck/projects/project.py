"""What a project consists of."""

import dataclasses
import random
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..declaring import DECLARED, Spec


@dataclass(frozen=True)
class Stage:
    """One function of a project, and the exercise that it answers."""

    function: str
    _spec: Spec

    @property
    def spec(self) -> Spec:
        """A copy of the exercise, which speaks of the function by its name in the file."""
        return dataclasses.replace(self._spec)

    def reminder(self, source: str) -> str:
        """Why a stage may count as not attempted although its answer is in the file."""
        if not defines(source, f"my_{self.function}"):
            return ""
        return (
            f"The file has `my_{self.function}`. Call it `{self.function}`, "
            "and keep only one function of that name."
        )


def stages(functions: str, **exercises: str) -> tuple[Stage, ...]:
    """A stage for each function. It answers the exercise of its name, unless another is given.

    They leave their lessons behind: under its plain name, a learner's own function could be
    taken for the one that the lesson hands out.
    """
    specs = {name: DECLARED[exercises.get(name, name)] for name in functions.split()}
    return tuple(
        Stage(name, dataclasses.replace(spec, called=name, lesson=None))
        for name, spec in specs.items()
    )


def defines(source: str, name: str) -> bool:
    """Is there a `def` of this name? A file with a syntax error can be asked too."""
    return bool(re.search(rf"(?m)^def +{name}\b", source))


class Ending(NamedTuple):
    """Why a game is over."""

    reason: str  # as in "the board was solved"
    is_win: bool = False


class Referee:
    """Follows one game by the rules, and raises Wrong where the program departs from them."""

    def __init__(self, arguments: Sequence[object], lines: Iterable[object]) -> None:
        self.arguments = list(map(str, arguments))  # for the command
        self.lines = list(map(str, lines))  # for the program's input

    def start(self, printed: str) -> None:
        """Judge what the program printed before it asked for anything."""
        raise NotImplementedError

    def turn(self, line: str, printed: str) -> Ending | None:
        """Judge what it printed in reply to one line."""
        raise NotImplementedError


@dataclass(frozen=True)
class Project:
    """A starter file in `notebooks/projects`, and how to check it."""

    name: str
    stages: tuple[Stage, ...]
    games: Callable[[random.Random], Iterable[Referee]]  # simplest first


def last_board(printed: str, side: int, empty: str) -> tuple[tuple[int, ...], ...] | None:
    """The last board in some output, whatever is printed round it."""
    cell = rf"\d{{1,9}}|{re.escape(empty)}+"
    lines = [line.replace("|", " ").split() for line in printed.splitlines()]
    rows = [
        tuple(int(word) if word.isdecimal() else 0 for word in words)
        for words in lines
        if len(words) == side and all(re.fullmatch(cell, word) for word in words)
    ]
    return tuple(rows[-side:]) if len(rows) >= side else None
