"""Copy, compare and describe answers, ignoring differences that do not matter."""

import math
import reprlib
from collections.abc import Collection, Iterator, Mapping, Set
from numbers import Number
from typing import Any

from PIL.Image import Image

from .._table import Table

_SCALARS = (int, str, bool, float, type(None))
_MOST_CHARACTERS = 400


def copied(value: Any) -> Any:
    """A copy that the learner's function may spoil. Functions and Boards are shared."""
    if type(value) in (list, tuple):
        return type(value)([item if type(item) is int else copied(item) for item in value])
    if type(value) is dict:
        return {key: copied(item) for key, item in value.items()}
    return value.copy() if isinstance(value, set | Image) else value


def plain(value: Any) -> Any:
    """The value with every list, array, range, generator, Board and Grid turned into tuples."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, list | tuple):
        return tuple([item if type(item) is int else plain(item) for item in value])
    if isinstance(value, Table):
        return value.rows
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return frozenset(map(plain, value))
    if hasattr(value, "tolist"):  # numpy's arrays and numbers
        return plain(value.tolist())
    if isinstance(value, Collection | Iterator) and not isinstance(value, str | bytes):
        return plain(list(value))
    # Something that claims to equal anything at all would pass for every answer.
    return object() if (value == object()) is True else value


def same(actual: Any, expected: Any) -> bool:
    """Are two plain values equal? Images go by their pixels, and fractions may be rounded."""
    if isinstance(expected, Image):
        return (
            isinstance(actual, Image)
            and actual.size == expected.size
            and actual.convert("RGB").tobytes() == expected.convert("RGB").tobytes()
        )
    if actual == expected:
        return True
    if isinstance(expected, float) and isinstance(actual, int | float):
        return math.isclose(actual, expected, abs_tol=1e-12)
    if isinstance(expected, tuple) and isinstance(actual, tuple):
        return len(actual) == len(expected) and all(map(same, actual, expected))
    return False


def kind_of(value: Any) -> str:
    """The sort of thing that a plain value is, in a beginner's words."""
    kinds: list[tuple[type, str]] = [
        (type(None), "None"),
        (bool, "True or False"),
        (Number, "a number"),
        (str, "text"),
        (tuple, "a list or tuple"),
        (dict, "a dictionary"),
        (frozenset, "a set"),
        (Image, "an image"),
    ]
    other = "a function" if callable(value) else f"a {type(value).__name__}"
    return next((words for kind, words in kinds if isinstance(value, kind)), other)


def difference(actual: Any, expected: Any, place: str = "") -> str:
    """A sentence on where two unequal plain values first differ."""
    subject = f"Item `{place}` of your answer" if place else "Your answer"
    if isinstance(actual, tuple) and isinstance(expected, tuple):
        if len(actual) != len(expected):
            return f"{subject} has length {len(actual)}, but should have length {len(expected)}."
        index = list(map(same, actual, expected)).index(False)
        if not place or len(actual) != 2 or kind_of(expected[0]) != "a number":  # a cell is whole
            return difference(actual[index], expected[index], f"{place}[{index}]")
    if isinstance(actual, Image) and isinstance(expected, Image):
        if actual.size == expected.size:
            return f"{subject} has the right size, but not the right pixels."
        return f"{subject} has size {actual.size}, but should have size {expected.size}."
    if isinstance(actual, str) and isinstance(expected, str) and "\n" in expected:
        pairs = zip(actual.split("\n"), expected.split("\n"), strict=False)
        for number, (got, wanted) in enumerate(pairs, 1):
            if got != wanted:
                return f"Line {number} is `{short(got)}`, but should be `{short(wanted)}`."
    return f"{subject} is `{short(actual)}`, but should be `{short(expected)}`."


class _Shortener(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = self.maxdict = 20
        self.maxstring = self.maxother = 200
        self.maxlevel = 4

    def repr_instance(self, x: Any, level: int) -> str:
        if isinstance(x, Image):
            return f"<image {x.width}×{x.height}>"
        if callable(x):
            return str(getattr(x, "__name__", "<function>"))
        text = super().repr_instance(x, level)
        return f"<{type(x).__name__}>" if " at 0x" in text else text


def short(value: object) -> str:
    """A repr of modest length, which is the same on every run."""
    try:
        text = _Shortener().repr(value)
    except ValueError:  # Python refuses to print a number with thousands of digits
        return "a huge number"
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + "..."
