"""Checks on arguments, with messages that a beginner can act on."""

import functools
import reprlib
from collections.abc import Callable
from numbers import Integral
from typing import Any, ParamSpec, TypeVar

from .errors import IllegalMoveError

MIN_SIDE = 2
MAX_SIDE = 32
DIRECTIONS = ("left", "up", "right", "down")

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def brief(value: object) -> str:
    """A repr that is short enough for an error message, whatever the value."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print a number with thousands of digits
        return "a huge number"


def is_whole(value: object) -> bool:
    """Is this an int, or numpy's kind of int? True and False do not count."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def whole_number(value: Any, name: str, least: int = 0, most: int | None = None) -> int:
    """The value as an int, if it is a whole number in the range."""
    if is_whole(value) and value >= least and (most is None or value <= most):
        return int(value)
    allowed = f"of {least} or more" if most is None else f"from {least} to {most}"
    raise ValueError(f"{name} must be a whole number {allowed}, not {brief(value)}.")


def pair(value: Any, expected: str, error: type[Exception] = ValueError) -> tuple[Any, Any]:
    """The two parts of a pair. `expected` is the start of the complaint about anything else."""
    try:
        first, second = value
    except (TypeError, ValueError):
        raise error(f"{expected}, not {brief(value)}.") from None
    return first, second


def checked_sides(height: object, width: object = None) -> tuple[int, int]:
    """A shape within the limits. With no width it is square."""
    return (
        whole_number(height, "The number of rows", MIN_SIDE, MAX_SIDE),
        whole_number(
            height if width is None else width, "The number of columns", MIN_SIDE, MAX_SIDE
        ),
    )


def checked_shape(shape: object) -> tuple[int, int]:
    """A `(rows, columns)` pair within the limits."""
    return checked_sides(*pair(shape, "A shape is a pair (rows, columns) such as (3, 3)"))


def checked_direction(direction: object) -> str:
    """One of the four directions in small letters, however it was written."""
    word = direction.lower() if isinstance(direction, str) else None
    if word is None or word not in DIRECTIONS:
        raise IllegalMoveError(
            f"{brief(direction)} is not a direction. Use 'left', 'up', 'right' or 'down'."
        )
    return word


def check_first(
    check: Callable[..., object],
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """Run `check` on a function's arguments before each call. It may return tidier ones.

    This keeps the checks out of the functions that the lessons build line by line.
    """

    def decorate(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        # Python's complaint about a missing argument should name the function that was called.
        check.__qualname__ = function.__qualname__

        @functools.wraps(function)
        def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            if tidied := check(*args, **kwargs):
                return function(*tidied)  # type: ignore[call-arg, misc]
            return function(*args, **kwargs)

        return checked

    return decorate
