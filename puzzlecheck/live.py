"""Live boards that run on a learner's function."""

from typing import Any

from . import guard
from .cards.listing import Listing
from .diagnosis import crash_place
from .diagnosis.isolation import isolated
from .judging import LESSON_SEED, NO_ANSWER, PRINTED, Examination
from .spec import Function, Question, Spec
from .symptoms import symptom_of
from .values import copied, plain


def for_a_board(spec: Spec, function: Function) -> Function:
    """The answer as a board calls it: as last defined, and with the check's words for trouble.

    A wrong answer of the right form is let through, since a board shows bugs and all.
    """
    names, name = getattr(function, "__globals__", {}), getattr(function, "__name__", "")
    follows_its_name = names.get(name) is function
    examination = Examination(spec, LESSON_SEED)

    def answer(*arguments: Any) -> Any:
        newest = names.get(name, function) if follows_its_name else function
        question = Question(spec.solver(), arguments)
        attempt, failure = examination.attempt(newest, question, examination.guarded)
        print(attempt.printed, end="")
        if failure and failure.crash:
            place = crash_place(failure, spec.lesson)
            where = f"\n{Listing.at(place).text()}" if place else ""
            raise guard.Complaint(f"{failure.crash.reason}{where}")
        if not (failure and failure.wrong.label in (NO_ANSWER, PRINTED)):
            right = guard.call(lambda: plain(spec.solver()(*copied(arguments))))
            is_allowed = spec.optional and attempt.actual is None
            if is_allowed or right.value is None or _form(attempt.actual) == _form(right.value):
                return attempt.returned
            failure = examination.verdict_on_form(attempt)
        with isolated(newest):
            symptom = symptom_of(failure, newest, examination)
        guess = " Does it end with return?" if symptom.label == NO_ANSWER else ""
        raise guard.Complaint(symptom.message.replace("`", "") + guess)

    return answer


def _form(value: Any) -> object:
    """How a value is nested, whatever its numbers and the lengths of its rows."""
    if isinstance(value, tuple):
        return frozenset(map(_form, value))
    return float if isinstance(value, int | float) else type(value)
