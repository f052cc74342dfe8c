"""What an exercise consists of: its solution, its cases, and what is known of wrong answers."""

import inspect
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Any, Literal, NamedTuple

from .values import copied, plain, short, size

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call
Cases = Callable[[random.Random], Iterable[Case]] | Iterable[Case]

DECLARED: dict[str, "Spec"] = {}
RESERVED: set[str] = set()  # the names of a course's exercises


class Wrong(Exception):  # noqa: N818 - it is a verdict, not a fault in the program
    """Raised by a judge or a trial to fail an answer.

    The label is a few fixed words that the grader counts, and the message says what is certain.
    Each panel is a caption and a picture or value. A guess at the cause is a question, and is shown
    only if the learner's code gives no better clue. A trial sets `last_call` if its latest call
    alone is at fault, to have that call shown. In all text, `backticks` mark code.
    """

    def __init__(
        self,
        label: str,
        message: str,
        panels: Mapping[str, object] | None = None,
        *,
        guess: str = "",
        last_call: bool = False,
    ) -> None:
        super().__init__(message)
        self.label = label
        self.message = message
        self.panels = dict(panels or {})
        self.guess = guess
        self.last_call = last_call


@dataclass(eq=False)
class Question:
    """The arguments of one call. The solution answers it once, however many functions try it."""

    solution: Function
    arguments: Case

    @cached_property
    def worked(self) -> tuple[Any, Case]:
        """What the solution returns, and its arguments afterwards."""
        given = copied(self.arguments)
        return self.solution(*given), given

    @cached_property
    def expected(self) -> Any:
        return plain(self.worked[0])

    @cached_property
    def size(self) -> int:
        return size(self.arguments)

    def again(self) -> "Question":
        """The question to ask in a rerun."""
        return self


class Roll(Question):
    """A call in a trial. The dice roll on from call to call, so their state is noted for reruns."""

    def __init__(self, solution: Function, arguments: Case) -> None:
        super().__init__(solution, arguments)
        self._states = [
            (place, item.getstate())
            for place, item in enumerate(arguments)
            if isinstance(item, random.Random)
        ]

    def again(self) -> Question:
        arguments = list(self.arguments)
        for place, state in self._states:
            arguments[place] = random.Random(0)
            arguments[place].setstate(state)
        return Question(self.solution, tuple(arguments))


@dataclass
class Attempt:
    """One call of the learner's function. In `actual` and `expected` every list is a tuple."""

    question: Question
    given: Case  # the copy of the arguments that the function got, as it left them
    function: Function
    returned: Any = None  # exactly as the learner gave it
    actual: Any = None
    printed: str = ""

    @property
    def arguments(self) -> Case:
        return self.question.arguments

    @property
    def solved(self) -> Any:
        """What the solution returns, exactly as it gives it."""
        return self.question.worked[0]

    @property
    def expected(self) -> Any:
        return self.question.expected


@dataclass(frozen=True)
class Mistake:
    """A known mistake, recognised in one of three ways once an answer has failed.

    when:  a test of the failed attempt. If it raises, it does not match.
    like:  a function with the mistake. The learner's must agree with it on many cases.
    error: the name of the exception that the learner's function raised, or "endless loop".

    The message says what the match proves. A guess at the cause is a question, and is shown only
    if the learner's code gives no better clue.
    """

    label: str
    message: str | Callable[[Attempt], str] = ""
    when: Callable[[Attempt], object] | None = None
    like: Function | None = None
    error: str | None = None
    guess: str = ""

    def __post_init__(self) -> None:
        if not (self.when or self.like or self.error):
            raise ValueError("A Mistake needs when=, like= or error= to be recognised by.")


class Member:
    """How to examine one method of a class.

    gives:   a "value", "another" object of the class, or "itself", changed, whatever it returns.
    subject: what to call the object in a card, if it makes no difference to the answer.
    options: those of `declare`. `cases` and `trial` get the learner's class first, to make
             objects of.
    """

    def __init__(
        self,
        name: str,
        *,
        gives: Literal["value", "another", "itself"] = "value",
        subject: str = "",
        **options: Any,
    ) -> None:
        self.name, self.gives, self.subject, self.options = name, gives, subject, options

    def answer_in(self, returned: Any, subject: Any) -> Any:
        """What there is to judge after a call."""
        if self.name == "__init__" and returned is not None:  # as Python would, making an object
            raise TypeError("__init__ must not return anything. Python hands back the new object")
        return subject if self.gives == "itself" else returned


class Owner(NamedTuple):
    """In the exercise for one method, what it belongs to."""

    cls: type
    member: Member


@dataclass(kw_only=True, eq=False)
class Spec:
    """A declared exercise. `declare` describes the fields."""

    solution: Function
    called: str  # the name of the learner's answer
    task: str
    cases: Cases | None
    hints: Sequence[str]
    may_change_arguments: bool
    judge: Callable[[Attempt], None] | None
    trial: Callable[[Function, random.Random], str] | None
    mistakes: Sequence[Mistake]
    draw_input: Function | None
    draw_output: Function | None
    play: Callable[[Function], object] | None
    optional: bool
    seconds: float
    patience: float
    shortcuts: Sequence[Function]
    alias: str | None
    members: Sequence[Member]
    hidden_cases: Cases | None
    points: float
    withheld: bool = False  # in a hand-out, whose solution is only a table of the public answers
    lesson: Path | None = None  # the notebook that sets it, whose code is not the learner's
    names: dict[str, Any] = field(default_factory=dict)  # its notebook's, when it was declared
    owner: Owner | None = None  # if the answer is one of those methods

    @property
    def name(self) -> str:
        return self.solution.__name__.removeprefix("my_")

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @cached_property
    def required(self) -> list[str]:
        """The parameters that have no default."""
        parameters = inspect.signature(self.solution).parameters.values()
        return [item.name for item in parameters if item.default is item.empty]

    @property
    def heading(self) -> str:
        """How the answer's `def` or `class` line reads."""
        if isinstance(self.solution, type):
            parent = self.solution.__mro__[1]
            return self.called if parent is object else f"{self.called}({parent.__name__})"
        return f"{self.called}({', '.join(self.parameters)})"

    def call_text(self, arguments: Case) -> str:
        """How a call with these arguments is written."""
        texts = list(map(short, arguments))
        if self.owner is None:
            return f"{self.called}({', '.join(texts)})"
        name = f"{self.owner.member.subject or texts[0]}.{self.called}"
        is_property = isinstance(inspect.getattr_static(self.owner.cls, self.called), property)
        return name if is_property else f"{name}({', '.join(texts[1:])})"

    def solver(self) -> Function:
        """The solution, with its own helpers even if a learner has since reused their names."""
        original = self.solution
        if not isinstance(original, FunctionType):
            return original
        own_name = "" if self.owner else original.__name__  # a method's name hides nothing
        names = {**original.__globals__, **self.names, own_name: original}
        for name, value in names.items():
            if isinstance(value, FunctionType) and value.__globals__ is original.__globals__:
                names[name] = twin = FunctionType(
                    value.__code__, names, value.__name__, value.__defaults__, value.__closure__
                )
                twin.__kwdefaults__ = value.__kwdefaults__
        solver: Function = names[own_name]
        return solver

    def questions(self, dice: random.Random) -> list[Question]:
        """The cases, in the order to try them."""
        cases = self.cases(dice) if callable(self.cases) else self.cases
        solver = self.solver()
        return [Question(solver, case) for case in self.checked(cases)]

    def checked(self, cases: object) -> list[Case]:
        """The cases as a list, if each fits the solution."""
        listed = list(cases) if isinstance(cases, Iterable) else []
        if not listed:
            raise ValueError(
                f"my_{self.name} needs a list of one or more cases, not {short(cases)}."
            )
        signature = inspect.signature(self.solution)
        for case in listed:
            if not isinstance(case, tuple):
                raise ValueError(
                    f"Each case is a tuple of the arguments of {self.heading}, but one is "
                    f"{short(case)}. A single argument needs a comma: ({short(case)},)."
                )
            if len(case) != len(self.parameters):
                try:
                    signature.bind(*case)
                except TypeError as error:
                    raise ValueError(
                        f"The case {short(case)} does not fit {self.heading}: {error}."
                    ) from None
        return listed
