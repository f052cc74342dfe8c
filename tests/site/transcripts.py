"""All the words that an answer gets from the checker. cards.py runs this here and in a browser."""

import random
import re
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import learners
from playing import scene, send

from puzzlecheck.course import COURSE
from puzzlecheck.declaring import DECLARED
from puzzlelib.exercises import Exercise

learners.LESSONS = COURSE.folder
MAY_DIFFER = [
    r"(?<=to unpack \(expected \d)[^)]*",  # Python 3.14 says more in this error of its own
    r"(?<=for all )\d+(?= inputs that we tried)",  # its comprehensions take fewer steps
    r"(?<=It was stopped at line )\d+.*\n.*",  # where a board stops an endless loop is chance
]
MOVES = {
    "direction": [("direction", way) for way in ("right", "up", "left", "down")],
    "cell": [("cell", row, col) for row in range(3) for col in range(3)],
}


def answers_to(lesson):
    """For each exercise: its solution, a known mistake, and the examples of diagnoses."""
    examples = learners.read_answers(Path(learners.__file__).with_name("diagnoses.txt"))
    mistakes = import_module(f"wrong_{lesson}").WRONG
    for name, home in COURSE.lessons_by_exercise.items():
        if home == lesson:
            yield name, learners.answer(name, Exercise(name).solution())
            yield name, next(function for exercise, _, function in mistakes if exercise == name)
            for entry in examples:
                if entry.exercise == name:
                    yield name, learners.answer(name, entry.source)


def played(board):
    """What a live board shows after each of a few moves."""
    if isinstance(board, str) or hasattr(board, "message"):
        yield str(board)
    elif hasattr(board, "_controller"):
        for move in MOVES.get(scene(board).moved_by, MOVES["cell"]):
            send(board, move)
            now = scene(board)
            yield f"{now.labels} {now.event} {now.points} {now.spoken} {now.message}"
    else:  # a player is watched
        for _ in range(5):
            board._frame._forward.click()
            yield board._frame._screen.value


def transcript(lesson):
    lines = []
    for name, function in answers_to(lesson):
        exercise = Exercise(name)
        lines.append(f"# {name}: {exercise.check(function)}")
        trace = exercise.trace(function)
        lines += map(str, getattr(trace, "_frames", [trace]))
        if DECLARED[name].play:
            # A board's dice are the one thing that is meant to differ.
            with patch.object(random.SystemRandom, "getrandbits", return_value=1), same_dice():
                lines += played(exercise.play(function))
    return re.sub("|".join(MAY_DIFFER), "…", "\n".join(lines))


def same_dice(seed=random.Random.seed):
    return patch.object(
        random.Random, "seed", lambda dice, a=None: seed(dice, 1 if a is None else a)
    )
