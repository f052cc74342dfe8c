"""Compare the inputs that an answer gets right with those that it gets wrong."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from .. import guard
from ..judging import Examination, Failure, fixed_luck
from ..spec import Attempt, Function, Question
from ..values import plain, short, unchanged
from .deriving import derived
from .meter import Meter, OutOfSteps

_MOST_QUESTIONS = 150
_MOST_FRESH = 30
_BUDGET = 330_000
_FEWEST = 3  # on each side of a contrast
_LUCK = 0.01  # a pattern that chance would make more often than this is not worth telling

Try = tuple[Attempt, Failure | None]


def survey(function: Function, examination: Examination, questions: list[Question]) -> list[Try]:
    """Try the answer on questions from all over a list, as far as a budget goes."""
    meter, tries = Meter(_BUDGET), []
    chosen = questions[:: len(questions) // _MOST_QUESTIONS + 1]
    # Every eighth first, so that a short survey still meets every size.
    with fixed_luck(function), contextlib.suppress(OutOfSteps):
        for question in [item for start in range(8) for item in chosen[start::8]]:
            attempt, failure = examination.attempt(function, question, meter.patiently)
            tries.append((attempt, failure or examination.judge(attempt)))
            if failure and failure.wrong.label == guard.ENDLESS:
                break
    return sorted(tries, key=lambda item: questions.index(item[0].question))


def contrast(tries: list[Try], function: Function, examination: Examination) -> str:
    """A sentence on what the failures have in common, if anything."""
    crashes = [failure.crash for _, failure in tries if failure and failure.crash]
    if len(tries) < _FEWEST or any(crash.label == guard.ENDLESS for crash in crashes):
        return ""  # a run that was cut short may only have been slow
    first = tries[0][0].actual
    if not crashes and all(unchanged(first, attempt.actual) for attempt, _ in tries):
        is_small = first is not None and len(short(first)) < 30
        if is_small and any(not unchanged(first, attempt.expected) for attempt, _ in tries):
            shown = short(list(first) if first == () else first)
            return f"It returns `{shown}` for all {len(tries)} inputs that we tried."
    groups: dict[str, list[Failure | None]] = defaultdict(list)
    for attempt, failure in tries:
        for words in dict.fromkeys(_features(attempt.question, examination.spec.parameters)):
            groups[words].append(failure)
    wrong = sum(failure is not None for _, failure in tries)
    passed = [words for words, failures in groups.items() if not any(failures)]
    feature = max(passed, key=lambda words: len(groups[words]), default="")
    right, others = len(groups[feature]), len(tries) - len(groups[feature])
    is_luck = (1 - wrong / len(tries)) ** right >= _LUCK
    if min(right, others) < _FEWEST or is_luck or 3 * wrong < 2 * others:
        return ""
    if not _is_borne_out(feature, tries, function, examination):
        return ""
    return (
        f"Of the inputs that we tried, it is right on all {right} {feature}, "
        f"and wrong on {'all' if wrong == others else f'{wrong} of'} the other {others}."
    )


def _is_borne_out(
    feature: str, tries: list[Try], function: Function, examination: Examination
) -> bool:
    """Is the answer right on other inputs with this feature too? If not, it was a coincidence."""
    spec, seen = examination.spec, {short(attempt.arguments) for attempt, _ in tries}
    others = [*Examination(spec, "fresh").questions, *derived(spec, examination.questions)]
    fresh = [
        question
        for question in others
        if short(question.arguments) not in seen and feature in _features(question, spec.parameters)
    ]
    again = survey(function, examination, fresh[:: len(fresh) // _MOST_FRESH + 1])
    return len(again) >= _FEWEST and not any(failure for _, failure in again)


def _features(question: Question, parameters: list[str]) -> Iterator[str]:
    if question.expected is None or isinstance(question.expected, bool):
        yield f"whose answer is `{question.expected}`"
    for name, value in zip(parameters, question.arguments, strict=False):
        value = getattr(value, "size", value) if name == "image" else value
        if isinstance(value, dict) or callable(value):
            continue
        yield from _features_of(f"`{name}`", plain(value), name in ("shape", "size", "image"))


def _features_of(name: str, value: Any, is_shape: bool) -> Iterator[str]:
    def either(test: object, yes: str, no: str) -> str:
        return f"where {name} {yes if test else no}"

    match value:
        case str() | bool():
            yield f"where {name} is `{short(value)}`"
            if value in ("left", "right", "up", "down"):
                yield either(value in ("left", "right"), "is left or right", "is up or down")
                yield either(value in ("left", "up"), "is left or up", "is right or down")
        case int():
            yield either(value % 2, "is odd", "is even")
            yield either(value < 0, "is negative", "is not negative")
            yield f"where {name} is {value}"
        case (int(height), int(width)) if is_shape:
            yield either(height == width, "is square", "is not square")
            yield f"where {name} is `{value}`"
        case ((int(), *_), *_) if len({len(r) if type(r) is tuple else 0 for r in value}) == 1:
            if name != "`path`":
                height, width = len(value), len(value[0])
                yield "square boards" if height == width else "boards that are not square"
                yield f"boards of {'odd' if width % 2 else 'even'} width"
                yield f"boards of {height}×{width}"
        case tuple():
            yield f"where {name} has length {len(value)}"
            with contextlib.suppress(TypeError):  # items that cannot be compared
                repeats = len(set(value)) < len(value)
                yield either(repeats, "has an item twice", "has no item twice")
                yield either(0 in value, "holds a 0", "holds no 0")
