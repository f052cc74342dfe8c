"""More inputs, made from an exercise's own by small changes.

One may lie outside the task. So it can withdraw a claim, but never fails an answer.
"""

import random
from collections.abc import Sequence
from typing import Any

from .. import guard
from ..spec import Question, Spec
from ..values import copied, plain, short

_TRIES = 120
_MOST = 40
_FEW_CASES = 40  # an exercise with more has covered its ground


def derived(spec: Spec, questions: Sequence[Question]) -> list[Question]:
    """New questions that the solution can answer. A hand-out has no solution, and so none."""
    if spec.withheld or not 0 < len(questions) < _FEW_CASES:
        return []
    dice, found = random.Random(0), dict[str, Question]()
    known = {short(question.arguments) for question in questions}
    for _ in range(_TRIES):
        model, other = dice.choice(questions), dice.choice(questions)
        arguments = list(copied(model.arguments))
        if arguments and len(found) < _MOST:
            place = dice.randrange(len(arguments))
            arguments[place] = _varied(arguments[place], other.arguments[place:][:1], dice)
            question = Question(model.solution, tuple(arguments))
            outcome = guard.call(lambda: question.expected, seconds=0.05)  # noqa: B023
            if not outcome.label and short(question.arguments) not in known:
                found[short(question.arguments)] = question
    return list(found.values())


def _varied(value: Any, others: tuple[Any, ...], dice: random.Random) -> Any:
    """A value like this one. `others` has what another case holds in the same place."""
    if type(value) is int:
        return value + dice.choice([1, 2, 3] + [-1] * (value > 1))
    if type(value) not in (list, tuple, str) or not value:
        return copied(others[0]) if others else value
    items = list(value)
    items += [item for other in others if type(other) is type(value) for item in copied(other)]
    if isinstance(plain(items[0]), tuple):  # rows of unequal lengths would be no table
        items = [item for item in items if len(item) == len(items[0])]
    chosen = dice.sample(items, min(len(items), len(value) + dice.choice([0, 0, 1, 2])))
    return "".join(chosen) if isinstance(value, str) else type(value)(chosen)
