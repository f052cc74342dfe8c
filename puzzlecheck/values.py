"""Copy, compare and describe answers, ignoring differences that do not matter."""

import copy
import math
import random
import reprlib
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from itertools import islice
from numbers import Number
from typing import Any

from PIL.Image import Image

from .guard import Complaint

_SCALARS = (int, str, bool, float, type(None))
_MOST_CHARACTERS = 400
_MOST_ITEMS = 3_000_000  # room for a table of every 3×3 position
_MOST_FROM_AN_ITERATOR = 200_000
_MOST_ENTRIES_SHOWN = 4
_PIXELS_AN_ITEM = 100

_immutable: dict[type, Callable[[Any], Any]] = {}


def add_immutable(kind: type, contents: Callable[[Any], Any]) -> None:
    """Objects of this class never change, and each equals the nested tuples that it holds."""
    _immutable[kind] = contents


def contents_of(value: Any) -> Any:
    """What an object of such a class holds. None for any other."""
    for kind, contents in _immutable.items():
        if isinstance(value, kind):
            return contents(value)
    return None


def copied(value: Any) -> Any:
    """A copy that the learner's function may spoil. Dice and functions are shared."""
    if type(value) in (list, tuple):
        return type(value)([item if type(item) is int else copied(item) for item in value])
    if type(value) is dict:
        return {key: item if type(item) is int else copied(item) for key, item in value.items()}
    if type(value) in _SCALARS or isinstance(value, (random.Random, *_immutable)):
        return value
    if isinstance(value, set | Image):
        return value.copy()
    try:
        return copy.deepcopy(value)
    except Exception:  # such as an open file
        return value


def unchanged(before: Any, after: Any) -> bool:
    """Is a copy still as it was? What cannot be compared gets the benefit of the doubt."""
    try:
        if before is after or (before == after) is True:
            return True
    except Exception:  # an array does not compare, nor does a list that holds itself
        pass
    if type(before) is not type(after):
        return False
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(unchanged, before, after))
    if isinstance(before, dict):
        return before.keys() == after.keys() and all(unchanged(before[k], after[k]) for k in before)
    if hasattr(before, "tolist"):
        return unchanged(before.tolist(), after.tolist())
    compares: Any = type(before).__eq__
    return compares is object.__eq__ or (isinstance(before, float) and after != after)


def size(value: Any) -> int:
    """About how many things a value holds."""
    if isinstance(value, Image):
        return 1 + value.width * value.height // _PIXELS_AN_ITEM
    if isinstance(value, list | tuple):
        return 1 + sum([1 if type(item) is int else size(item) for item in value])
    if (contents := contents_of(value)) is not None:
        return size(contents)
    return 1 + len(value) if isinstance(value, Collection) else 1


def plain(value: Any) -> Any:
    """The value with every list, array, range and generator turned into tuples."""
    return _plain(value, [_MOST_ITEMS])


def _plain(value: Any, room: list[int]) -> Any:
    if type(value) in _SCALARS:
        return value
    if isinstance(value, list | tuple):
        _make_room(len(value), room)
        return tuple([item if type(item) is int else _plain(item, room) for item in value])
    if (contents := contents_of(value)) is not None:
        return contents
    if hasattr(value, "tolist") and not isinstance(value, type):  # numpy's arrays and numbers
        _make_room(getattr(value, "size", 1), room)
        return _plain(value.tolist(), room)
    if isinstance(value, Mapping):
        return {_plain(key, room): _plain(item, room) for key, item in value.items()}
    if isinstance(value, Set):
        return frozenset([_plain(item, room) for item in value])
    if isinstance(value, Collection | Iterator) and not isinstance(value, str | bytes):
        _make_room(len(value) if isinstance(value, Collection) else 0, [_MOST_FROM_AN_ITERATOR])
        items = list(islice(value, _MOST_FROM_AN_ITERATOR + 1))
        _make_room(len(items), [_MOST_FROM_AN_ITERATOR])
        return _plain(items, room)
    # Something that claims to equal anything at all would pass for every answer.
    return object() if (value == object()) is True else value


def _make_room(count: int, room: list[int]) -> None:
    room[0] -= count
    if room[0] < 0:
        raise Complaint(
            f"Your answer has over {_MOST_FROM_AN_ITERATOR:,} items in it, too many to check."
        )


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
        return abs(actual) <= sys.float_info.max and math.isclose(actual, expected, abs_tol=1e-12)
    if isinstance(expected, tuple) and isinstance(actual, tuple):
        return len(actual) == len(expected) and all(map(same, actual, expected))
    if isinstance(expected, dict) and isinstance(actual, dict):
        return not keys_apart(actual, expected)
    return False


def fraction_in(actual: Any, expected: Any) -> float | None:
    """A number such as 2.0 inside an answer that is right but for that."""
    if isinstance(expected, tuple):
        for got, wanted in zip(actual, expected, strict=True):
            if type(got) is float and type(wanted) is int:
                return got
            if type(wanted) is tuple and (inner := fraction_in(got, wanted)) is not None:
                return inner
    return None


def kind_of(value: Any) -> str:
    """The sort of thing that a value is, in a beginner's words."""
    kinds: list[tuple[Any, str]] = [
        (type(None), "None"),
        (bool, "True or False"),
        (Number, "a number"),
        (str, "text"),
        (dict, "a dictionary"),
        (Set, "a set"),
        (Image, "an image"),
    ]
    name = type(value).__name__
    other = "a function" if callable(value) else f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
    return next((words for kind, words in kinds if isinstance(value, kind)), other)


def difference(actual: Any, expected: Any, whole: str = "Your answer", place: str = "") -> str:
    """A sentence on where two unequal values first differ."""
    subject = f"Item `{place}` of {whole[0].lower()}{whole[1:]}" if place else whole
    got, wanted = plain(actual), plain(expected)
    if isinstance(got, tuple) and isinstance(wanted, tuple):
        if len(got) != len(wanted):
            return f"{subject} has length {len(got)}, but should have length {len(wanted)}."
        index = list(map(same, got, wanted)).index(False)
        is_a_cell = place and len(got) == 2 and kind_of(wanted[0]) == "a number"
        if not is_a_cell:
            parts = [
                (value if isinstance(value, list | tuple) else tuples)[index]
                for value, tuples in [(actual, got), (expected, wanted)]
            ]
            return difference(parts[0], parts[1], whole, f"{place}[{index}]")
    if isinstance(got, dict) and isinstance(wanted, dict) and (keys := keys_apart(got, wanted)):
        key = keys[0]
        if key not in got:
            return f"{subject} lacks the key `{short(key)}`."
        if key not in wanted:
            return f"{subject} should not have the key `{short(key)}`."
        parts = [actual.get(key, got[key]), expected.get(key, wanted[key])]
        return difference(parts[0], parts[1], whole, f"{place}[{short(key)}]")
    if isinstance(got, Image) and isinstance(wanted, Image):
        if got.size == wanted.size:
            return f"{subject} has the right size, but not the right pixels."
        return f"{subject} has size {got.size}, but should have size {wanted.size}."
    if isinstance(got, str) and isinstance(wanted, str) and "\n" in wanted:
        pairs = zip(got.split("\n"), wanted.split("\n"), strict=False)
        for number, (line, right_line) in enumerate(pairs, 1):
            if line != right_line:
                return f"Line {number} is `{short(line)}`, but should be `{short(right_line)}`."
    return f"{subject} is `{short(actual)}`, but should be `{short(expected)}`."


def keys_apart(actual: dict[Any, Any], expected: dict[Any, Any]) -> list[Any]:
    """The keys for which two plain dictionaries differ, the expected ones first."""
    return [
        key
        for key in {**expected, **actual}
        if key not in actual or key not in expected or not same(actual[key], expected[key])
    ]


class _Shortener(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = self.maxdeque = 20
        self.maxstring = self.maxother = 200
        self.maxlevel = 4

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        if len(x) > _MOST_ENTRIES_SHOWN and size([*islice(x.items(), 100)]) > 60:
            return f"<a dictionary of {len(x):,} entries>"
        if level <= 0:
            return "{...}"
        # reprlib would sort the keys.
        pairs = (f"{self.repr1(k, level - 1)}: {self.repr1(x[k], level - 1)}" for k in x)
        return "{" + ", ".join(pairs) + "}"

    def repr_list(self, x: list[Any], level: int) -> str:
        if len(x) > 1 and all(isinstance(item, Image) for item in x):
            sizes = {f"{item.width}×{item.height}" for item in x}
            each = f", each {sizes.pop()}" if len(sizes) == 1 else " of different sizes"
            return f"<{len(x)} images{each}>"
        return super().repr_list(x, level)

    def repr_instance(self, x: Any, level: int) -> str:
        if isinstance(x, Image):
            return f"<image {x.width}×{x.height}>"
        if isinstance(x, random.Random):
            return "dice"
        if callable(x):
            return str(getattr(x, "__name__", "<function>"))
        text = super().repr_instance(x, level)
        if " at 0x" not in text:
            return text
        attributes = islice(getattr(x, "__dict__", {}).items() if level > 0 else (), self.maxlist)
        pairs = [f" {name}={self.repr1(value, level - 1)}" for name, value in attributes]
        return f"<{type(x).__name__}{''.join(pairs)}>"


def short(value: object) -> str:
    """A repr of modest length, which is the same on every run."""
    try:
        text = _Shortener().repr(value)
    except ValueError:  # Python refuses to print a number with thousands of digits
        return "a huge number"
    except RecursionError:
        return "something that holds itself"
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + "..."
