"""Exercises whose answer is a class.

Each method is examined in turn as a plain function, whose first argument is an object of the
learner's class. So it gets the same diagnoses as any other answer.
"""

import contextlib
import dataclasses
import functools
import inspect
from collections.abc import Iterator
from difflib import get_close_matches
from types import FunctionType
from typing import Any

from .cards.result import NOT_ATTEMPTED
from .places import is_library
from .recognising import is_lessons
from .spec import Function, Member, Owner, Spec, Wrong
from .values import plain, short

_WHY = {
    "@property": "It is read with no brackets, so without that line it would never be run.",
    "@classmethod": "It is called on the class, before there is any object to be `self`.",
}


def own_members(cls: Any) -> dict[str, Any]:
    """The methods and settings that are written in the body of a class, as they stand there."""
    return {
        name: value
        for name, value in vars(cls).items()
        if not name.startswith("_") or isinstance(function_of(value), FunctionType)
    }


def function_of(member: Any) -> Any:
    """The function under a `@property` or a `@classmethod`."""
    return member.fget if isinstance(member, property) else getattr(member, "__func__", member)


def decorator_of(member: Any) -> str:
    """The line above a member's `def`, if it has one."""
    is_decorated = isinstance(member, property | classmethod | staticmethod)
    return f"@{type(member).__name__}" if is_decorated else ""


def methods_to_examine(spec: Spec, answer: Any) -> Iterator[tuple[Spec, Function]]:
    """Each method with an exercise of its own. Raises Wrong on coming to a slip in the class."""
    solution: Any = spec.solution
    if not issubclass(answer, solution.__base__):
        raise Wrong("wrong parent", f"Your class should start `class {spec.heading}:`.")
    right: list[str] = []
    for member in spec.members:
        wanted = inspect.getattr_static(solution, member.name)
        function = _found(answer, member.name, spec, right)
        _check_form(member.name, inspect.getattr_static(answer, member.name), wanted)
        yield _exercise_for(member, wanted, spec, answer), function
        right += [member.name] if member.name not in right else []
    _check_settings(answer, solution)


def _exercise_for(member: Member, wanted: Any, spec: Spec, answer: type) -> Spec:
    options = dict(member.options)
    for name in options.keys() & {"cases", "trial"}:
        options[name] = functools.partial(options[name], answer)
    solution = function_of(wanted)
    return dataclasses.replace(
        spec,
        solution=_on_a_twin(solution, spec.solution) if member.gives == "itself" else solution,
        called=member.name,
        members=(),
        owner=Owner(answer, member),
        **options,
    )


def _on_a_twin(method: Function, solution: Any) -> Function:
    """The solution's method on an object of its own, since the learner's may be built otherwise."""

    @functools.wraps(method)
    def changed(theirs: object, *arguments: Any) -> object:
        twin = solution()
        for name in vars(twin):
            with contextlib.suppress(Exception):  # before `__init__`, it has nothing to copy
                setattr(twin, name, getattr(theirs, name))
        method(twin, *arguments)
        return twin

    return changed


def _found(answer: type, name: str, spec: Spec, right: list[str]) -> Function:
    """The learner's own function of this name."""
    function = function_of(inspect.getattr_static(answer, name, None))
    if isinstance(function, FunctionType) and not is_library(function.__code__):
        if is_lessons(function.__code__, spec.lesson):
            message = f"That is the lesson's `{function.__qualname__}`. Write your own `{name}`."
            raise Wrong("used a ready-made answer", message)
        return function
    if name in vars(answer):
        raise Wrong("not a method", f"`{name}` has to be a method, written with `def`.")
    so_far = "".join(f"`{done}` is right so far. " for done in right[-1:])
    strays = own_members(answer).keys() - own_members(spec.solution).keys()
    guess = "If you have written it, is its `def` inside the class, one step in from `class`?"
    if close := get_close_matches(name, strays, n=1, cutoff=0.5):
        guess = f"Is `{close[0]}` meant to be `{name}`? The name has to be exact."
    raise Wrong("missing method", f"{so_far}Your class has no `{name}` of its own.", guess=guess)


def _check_form(name: str, member: Any, wanted: Any) -> None:
    """Its decorator and its parameters."""
    mark, right_mark = decorator_of(member), decorator_of(wanted)
    if mark != right_mark:
        if not right_mark:
            raise Wrong("wrong decorator", f"`{name}` is a plain method. Take away its `{mark}`.")
        message = f"Put the line `{right_mark}` just above `def {name}`. {_WHY[right_mark]}"
        raise Wrong(f"missing {right_mark}", message)
    ours, theirs = (inspect.signature(function_of(item)) for item in (wanted, member))
    if _takes_the_calls(theirs, ours):
        return
    first = next(iter(ours.parameters))
    bare = [item.replace(annotation=item.empty) for item in ours.parameters.values()]
    message = f"`{name}` should start `def {name}({', '.join(map(str, bare))}):`."
    if first not in theirs.parameters and len(theirs.parameters) < len(bare):
        thing = "class" if right_mark == "@classmethod" else "object"
        why = f"Python hands it the {thing} itself first, and `{first}` is there to receive that."
        raise Wrong(f"forgot {first}", f"{message} {why}")
    raise Wrong("wrong parameters", message)


def _takes_the_calls(theirs: inspect.Signature, ours: inspect.Signature) -> bool:
    """Can it be called with every argument, with the fewest, and with the others by name?"""
    required = [name for name, item in ours.parameters.items() if item.default is item.empty]
    try:
        theirs.bind(*ours.parameters)
        theirs.bind(*required)
        theirs.bind(*required, **dict.fromkeys(ours.parameters.keys() - required))
    except TypeError:
        return False
    return True


def _check_settings(answer: type, solution: type) -> None:
    for name, wanted in own_members(solution).items():
        got = getattr(answer, name, None)
        if got is ...:
            raise Wrong(NOT_ATTEMPTED, "")
        if not callable(function_of(wanted)) and _in_any_order(got) != _in_any_order(wanted):
            raise Wrong(
                "wrong setting",
                f"Your methods are right, but `{name}` is `{short(got)}`, and should be "
                f"`{short(wanted)}`. Set it inside the class, and outside any method.",
            )


def _in_any_order(value: Any) -> Any:
    return sorted(map(repr, value)) if isinstance(value, list | tuple) else plain(value)
