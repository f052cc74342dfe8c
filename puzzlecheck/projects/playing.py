"""Play whole games against a learner's program, and say where it first goes wrong."""

import ast
import random
import warnings
from pathlib import Path

from ..cards.listing import Listing
from ..cards.result import NOT_ATTEMPTED, PASSED, Panel, Result
from ..guard import ENDLESS
from ..judging import Seed
from ..spec import Wrong
from .project import Ending, Project, Referee
from .running import Run, Trouble, run_program

_LINES_TYPED_SHOWN = 12
_LINES_PRINTED_SHOWN = 12
_WIDEST = 100


def check_program(project: Project, path: Path, *, seed: Seed) -> Result:
    """The verdict on a file as a whole program. The file is only read."""
    try:
        program = path.read_bytes()
        empty = _empty_functions(program)
    except OSError as error:
        return Result("unreadable", f"This file cannot be read: {error.strerror or error}.")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return _cannot_compile(error)
    games = list(project.games(random.Random(f"{seed}/{project.name}")))
    for referee in games:
        run = run_program(program, f"{project.name}.py", referee.arguments, referee.lines)
        if "play" in empty and not (run.typed or empty["play"]):
            return Result(NOT_ATTEMPTED, "Write the game loop in place of the `...` in `play`.")
        if fault := _first_fault(run, referee):
            turns, wrong = fault
            command = " ".join([f"python {project.name}.py", *referee.arguments])
            is_at_trouble = turns == len(run.typed)
            return Result(
                wrong.label,
                wrong.message,
                listing=_listing(run.trouble, program) if is_at_trouble else None,
                panels=[Panel("Command", text=command), *_story(run, turns, wrong)],
                guess=_left_to_do(project, empty) or wrong.guess,
            )
    return Result(PASSED, f"Your program kept the rules in all {len(games)} games.")


def is_blank(node: ast.AST) -> bool:
    """Is this a `def` or a `class` with only a docstring, `...` or `pass` in it?"""
    return isinstance(node, ast.FunctionDef | ast.ClassDef) and all(
        isinstance(part.value, ast.Constant)
        if isinstance(part, ast.Expr)
        else isinstance(part, ast.Pass)
        for part in node.body
    )


def _empty_functions(program: bytes) -> dict[str, bool]:
    """Each function that is still `...`, and whether it replaces a written one further up."""
    with warnings.catch_warnings(action="ignore"):
        compile(tree := ast.parse(program), "", "exec")
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    written = {node.name for node in functions if not is_blank(node)}
    last_of_each_name = {node.name: node for node in functions}
    return {name: name in written for name, node in last_of_each_name.items() if is_blank(node)}


def _left_to_do(project: Project, empty: dict[str, bool]) -> str:
    if twice := [name for name, hides_one in empty.items() if hides_one]:
        return f"`{twice[0]}` is defined twice, and Python uses the last. Delete that empty one."
    unwritten = [f"`{stage}`" for stage in project.stages if stage in empty]
    return f"Still to write: {', '.join(unwritten)}." if unwritten else ""


def _cannot_compile(error: Exception) -> Result:
    line, words = getattr(error, "lineno", None), getattr(error, "msg", None) or error
    place = f" at line {line}" if line else ""
    return Result("syntax error", f"Python cannot read this file{place}: {words}.")


def _first_fault(run: Run, referee: Referee) -> tuple[int, Wrong] | None:
    """Judge a run. A fault comes with the number of lines that were read before it."""
    ending, turns = None, 0
    try:
        for turns, printed in enumerate(run.printed):
            if ending:
                return turns - 1, _played_on(ending)
            if run.trouble and turns == len(run.typed):
                return turns, _in_trouble(run.trouble)
            if turns == 0:
                referee.start(printed)
            elif (line := run.typed[turns - 1]) is None:
                ending = Ending("the input ran out")
            else:
                ending = referee.turn(line, printed)
        _judge_ending(run.status, ending)
    except Wrong as wrong:
        return turns, wrong
    return None


def _played_on(ending: Ending) -> Wrong:
    message = f"The game was over, because {ending.reason}, but your program asked for more input."
    guess = "Does `play` return at that point?"
    if ending.reason == "the input ran out":
        guess = "Does an `except` catch every error? Name the one that you expect."
    return Wrong("played on", message, guess=guess)


def _judge_ending(status: int | None, ending: Ending | None) -> None:
    if ending is None:
        message = "Your program ended, but the game was not over. It should have asked for a move."
        raise Wrong("ended too soon", message, guess="Does `play` return, or leave its loop, here?")
    if (status == 0) != ending.is_win:
        raise Wrong(
            "wrong exit status",
            f"The game ended because {ending.reason}, and your program's exit status was "
            f"{status}. It should be 0 after a win, and only then.",
            guess=f"Does `play` return `{ending.is_win}` here, and is `main` as it was given?",
        )


def _in_trouble(trouble: Trouble) -> Wrong:
    if not trouble.error:
        message = "Your program ran on and on without asking for a move, so it was stopped."
        return Wrong(ENDLESS, message, guess="Does every turn of the game loop call `input`?")
    if trouble.error == "ModuleNotFoundError":
        return Wrong(
            "needs more than Python",
            f"Your program imports `{trouble.words}`, which does not come with Python. It has to "
            "run on its own, so every function that it uses belongs in this one file.",
        )
    guesses = {"NameError": "Is it spelt as it was defined, and did you copy it into this file?"}
    message = f"Your program stopped with an error. {trouble.words[:300]}"
    return Wrong(trouble.error, message, guess=guesses.get(trouble.error, ""))


def _listing(trouble: Trouble | None, program: bytes) -> Listing | None:
    if not (trouble and trouble.line):
        return None
    lines = program.splitlines()[trouble.line - 1 : trouble.line]
    function = "the file itself" if trouble.function == "<module>" else trouble.function
    text = [line.decode(errors="replace") for line in lines]
    return Listing(function, trouble.line, text, trouble.line)


def _story(run: Run, turns: int, wrong: Wrong) -> list[Panel]:
    """What was typed up to the fault, what the rules ask for, and what was printed."""
    typed = [
        "(the end of the input)" if line is None else line or "(an empty line)"
        for line in run.typed[:turns]
    ]
    if (hidden := turns - _LINES_TYPED_SHOWN) > 1:
        typed[:hidden] = [f"({hidden} earlier lines)"]
    printed = [line for line in run.printed[turns].splitlines() if line.strip()]
    if len(printed) > _LINES_PRINTED_SHOWN:
        printed = ["...", *printed[-_LINES_PRINTED_SHOWN:]]
    blocks = {caption: str(value).splitlines() for caption, value in wrong.panels.items()}
    blocks["Then it printed" if turns else "It printed"] = printed or ["(nothing)"]
    panels = [Panel("Typed", text=", ".join(typed))] if typed else []
    return panels + [
        Panel(caption, text="".join(f"\n    {line[:_WIDEST]}" for line in lines))
        for caption, lines in blocks.items()
    ]
