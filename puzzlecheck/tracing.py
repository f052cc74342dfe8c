"""Step through a learner's function, line by line, with its variables beside it."""

import ast
import functools
import inspect
from dataclasses import dataclass, replace
from html import escape
from types import FrameType
from typing import Any, NamedTuple

from . import guard, watching
from .cards.listing import Listing
from .cards.pictures import picture_html, text_html
from .cards.result import BLUE, Note, Result, paragraph
from .checking import explained, showing_progress
from .classes import methods_to_examine
from .course import COURSE
from .diagnosis.program import Program
from .judging import LESSON_SEED, Examination, Failure, fixed_luck
from .spec import Function, Question, Spec
from .values import copied, short

MOST_STEPS = 400
_MOST_EVENTS = 20_000  # not all of them are steps
_MOST_SECONDS = 10
_MOST_VARIABLES = 16
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp)


class Variable(NamedTuple):
    name: str
    text: str
    picture: object
    has_changed: bool


@dataclass(frozen=True)
class Step:
    """One moment of a run. It draws itself."""

    heading: str
    words: str
    listing: Listing
    variables: list[Variable]
    card: Result | None = None  # at the end of a run that fails

    def __str__(self) -> str:
        card = "" if self.card is None else self.card.message
        values = [f"{item.name} = {item.text}" for item in self.variables]
        return "\n".join([self.heading, self.words, self.listing.text(), *values, card])

    def _repr_html_(self) -> str:
        card = "" if self.card is None else self.card._repr_html_()
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.5">'
            f"{paragraph(self.heading)}<strong>{paragraph(self.words)}</strong>"
            '<div style="display:flex;flex-wrap:wrap;gap:4px 24px;align-items:flex-start">'
            f"{self.listing.html(BLUE)}"
            '<div style="flex:1 1 16em;display:flex;flex-wrap:wrap;gap:6px 10px;margin:6px 0;'
            'align-items:flex-start">'
            f"{''.join(map(_variable_html, self.variables))}</div></div>{card}</div>"
        )


def _variable_html(variable: Variable) -> str:
    tint = f"rgba({BLUE},0.28)" if variable.has_changed else "rgba(128,136,150,0.12)"
    picture = "" if variable.picture is None else picture_html(variable.picture)
    return (
        f'<div title="{escape(variable.name)}" style="padding:0 8px 2px;max-width:22em;'
        f'background-color:{tint}">{text_html(f"{variable.name} = {variable.text}")}{picture}</div>'
    )


def trace(spec: Spec, function: Function) -> list[Step] | Note:
    """The steps of the function on the first input that it gets wrong, or why there are none."""
    if spec.members:
        return _trace_a_method(spec, function)
    program = Program.read(function, spec.lesson)
    if program is None:
        advice = "Python has not kept this function's source. Define it with `def` in a plain cell."
        return Note.of("Nothing to step through", [advice])
    examination = Examination(spec, LESSON_SEED)
    with showing_progress(examination, examination.guarded) as runner:
        verdict = examination.run(function, runner)
    failure = verdict if isinstance(verdict, Failure) else None
    if failure and failure.is_trials and examination.latest:
        question = min(examination.latest, key=_length).again()
        kind = "It is judged on many calls. One is"
    elif failure and failure.attempt:
        question, kind = failure.attempt.question.again(), "It goes wrong on"
    else:
        question = (examination.questions or list(examination.latest))[0].again()
        kind = "It is too slow. This is" if failure else "It passes the check. This is"
    heading = f"{kind} `{spec.call_text(question.arguments)}`."
    tracer = _Tracer(program, spec, heading)

    def run() -> Any:
        returned = function(*arguments)
        return list(returned) if inspect.isgenerator(returned) else returned

    arguments = copied(question.arguments)
    with fixed_luck(function):
        outcome = guard.call(run, seconds=_MOST_SECONDS, watcher=tracer.watch)
    card = None if failure is None else replace(explained(failure, function, examination), offer="")
    return tracer.finished(outcome, card)


def _length(question: Question) -> tuple[int, int]:
    """About how long its run is: a number is often a count of rounds."""
    return question.size, sum(abs(item) for item in question.arguments if type(item) is int)


def _trace_a_method(spec: Spec, answer: Function) -> list[Step] | Note:
    """The method that goes wrong or, if none does, the last one."""
    examination = Examination(spec, LESSON_SEED)
    verdict = examination.run(answer)
    if not isinstance(verdict, Failure):
        return trace(*list(methods_to_examine(spec, answer))[-1])
    if verdict.method is None:
        return Note.of("Nothing to step through yet", [verdict.wrong.message])
    return trace(verdict.method.examination.spec, verdict.method.function)


@functools.lru_cache(maxsize=32)
def _names_in(tree: ast.AST) -> list[str]:
    """A function's names, in the order of their first appearance."""
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Name | ast.arg)]
    nodes.sort(key=lambda node: (node.lineno, node.col_offset))
    return [*dict.fromkeys(node.id if isinstance(node, ast.Name) else node.arg for node in nodes)]


class _Tracer:
    def __init__(self, program: Program, spec: Spec, heading: str) -> None:
        self.program, self.spec, self.heading = program, spec, heading
        self.steps: list[Step] = []
        self.shown: dict[FrameType, dict[str, str]] = {}
        self.comprehensions: dict[FrameType, int | None] = {}
        self.raising = False
        self.events = 0

    def finished(self, outcome: guard.Outcome, card: Result | None) -> list[Step] | Note:
        if not self.steps:
            return Note.of("Nothing to step through", ["None of your own lines ran."])
        before = self.steps[: MOST_STEPS - 1]
        if len(self.steps) >= MOST_STEPS or outcome.label == guard.ENDLESS:
            words = f"The run goes on, but only its first {len(before) + 1} steps are shown."
        elif outcome.problem:
            words = f"It stops here. {outcome.reason}"
        else:
            words, before = f"It returns `{short(outcome.value)}`.", before[:-1]
        return [*before, replace(self.steps[-1], words=words, card=card)]

    def _is_shown(self, frame: FrameType) -> bool:
        is_comprehension = frame.f_code.co_name.endswith(("comp>", "<genexpr>"))
        # Not the frame's line: a call starts at the decorator, above the function's own source.
        last_line = max(line or 0 for *_, line in frame.f_code.co_lines())
        return bool(self.program.source_at((frame.f_code, last_line))) and not is_comprehension

    def watch(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "call":
            return self.watch if self._is_shown(frame) else None
        self.events += 1
        if len(self.steps) >= MOST_STEPS or self.events > _MOST_EVENTS:
            watching.stop(frame)
        if event == "line":
            self.raising = False
            # From Python 3.12 each round of a comprehension comes as a line. It is one step.
            start = self._start_of_comprehension(frame)
            if start is None or start != self.comprehensions.get(frame):
                line = start or frame.f_lineno
                self._note(frame, f"Line {line} is about to run.", line)
            self.comprehensions[frame] = start
        elif event == "exception":
            self.raising = True
        elif event == "return" and not self.raising:
            words = f"`{frame.f_code.co_name}` returns `{short(argument)}`."
            self._note(frame, words, frame.f_lineno)
        return self.watch

    def _start_of_comprehension(self, frame: FrameType) -> int | None:
        """The first line of the outermost one that the frame is in."""
        source = self.program.source_at((frame.f_code, frame.f_lineno))
        for node in ast.walk(source.tree) if source else ():
            if isinstance(node, _COMPREHENSIONS) and (
                node.lineno <= frame.f_lineno <= (node.end_lineno or 0)
            ):
                return node.lineno
        return None

    def _note(self, frame: FrameType, words: str, line: int) -> None:
        source = self.program.source_at((frame.f_code, frame.f_lineno))
        if source is None:
            return
        before, variables = self.shown.get(frame), []
        values = frame.f_locals  # whose order changes with Python
        names = [
            name for name in dict.fromkeys([*_names_in(source.tree), *values]) if name in values
        ]
        for name in names[:_MOST_VARIABLES]:
            value = values[name]
            if name.isidentifier() and not (callable(value) and name not in self.spec.parameters):
                text = short(value)
                has_changed = before is not None and before.get(name) != text
                picture = COURSE.draw_variable(value, self.spec)
                variables.append(Variable(name, text, picture, has_changed))
        self.shown[frame] = {item.name: item.text for item in variables}
        self.steps.append(Step(self.heading, words, source.listing(line), variables))
