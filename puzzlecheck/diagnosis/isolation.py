"""Run an answer again, or an edited copy of it, and leave no trace.

While it runs, the variables that it can reach hold copies, what it writes to files is thrown away,
and whatever else would change the world outside is refused.
"""

import builtins
import contextlib
import functools
import io
import logging
import os
import pickle
import sys
import threading
import time
from collections.abc import Iterator
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from .. import guard, refusals
from ..places import is_learners, is_library
from ..recognising import codes_in
from ..values import contents_of

_sealed = threading.local()
_shared: list[object] = []  # what copies have in common with their originals, such as classes


@contextlib.contextmanager
def isolated(*answers: object) -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        undo.callback(_shared.clear)
        _seal(undo)
        _shared.extend(answers)
        for item in _shared:  # copying one thing's variables can find more
            _swap_in_copies(item, undo)
        yield


def _swap_in_copies(owner: Any, undo: contextlib.ExitStack) -> None:
    """Give a learner's function, class or module copies of its variables."""
    if isinstance(owner, FunctionType) and not is_library(owner.__code__):
        names = {name for code in codes_in(owner.__code__) for name in code.co_names}
        _copy_within(owner.__globals__, names, undo)
        for holder in (owner, *(owner.__closure__ or ())):
            for name in ("__defaults__", "__kwdefaults__", "__dict__", "cell_contents"):
                with contextlib.suppress(AttributeError, ValueError):  # or an empty cell
                    _replace(holder, name, _copy(getattr(holder, name)), undo)
    elif isinstance(owner, ModuleType) and not is_library(getattr(owner, "__file__", "<frozen")):
        _copy_within(vars(owner), set(vars(owner)), undo)
    elif isinstance(owner, type) and is_learners(owner):
        before = dict(vars(owner))
        undo.callback(_forget_all_but, before, owner)
        _share(owner.__base__)
        for name, value in before.items():
            if hasattr(value, "__get__"):  # a method, perhaps under a decorator
                _share(getattr(value, "fget", getattr(value, "__func__", value)))
            elif not name.startswith("__"):
                with contextlib.suppress(AttributeError):  # an Enum's members are fixed
                    _replace(owner, name, _copy(value), undo)


def _forget_all_but(known: dict[str, object], kind: type) -> None:
    for name in vars(kind).keys() - known.keys():
        delattr(kind, name)


def _copy_within(space: dict[str, Any], names: set[str], undo: contextlib.ExitStack) -> None:
    for name in sorted(name for name in names if not name.startswith("__")):
        if name in space:
            undo.callback(space.__setitem__, name, space[name])
            space[name] = _copy(space[name])
        else:
            undo.callback(space.pop, name, None)


def _replace(owner: object, name: str, value: object, undo: contextlib.ExitStack) -> None:
    undo.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)


def _copy(value: object) -> object:
    """None for what cannot be copied, such as a live board: it must stay out of reach."""
    pickled = io.BytesIO()
    if guard.call(_Copier(pickled).dump, value).label:
        return None
    return guard.call(pickle.loads, pickled.getvalue()).value


def _share(item: object) -> int:
    place = next((place for place, known in enumerate(_shared) if known is item), len(_shared))
    _shared[place : place + 1] = [item]
    return place


def _shared_at(place: int) -> object:
    return _shared[place]


class _Copier(pickle.Pickler):
    def reducer_override(self, item: Any) -> Any:
        if item is _shared_at:
            return NotImplemented
        if isinstance(item, io.IOBase) and item.writable():
            return open, (os.devnull, "w" if isinstance(item, io.TextIOBase) else "wb")
        if hasattr(type(item), "__del__") and not isinstance(item, type):
            raise TypeError("The end of its copy would close what the original holds.")
        if hasattr(type(item), "cache_info"):
            return functools.cache, (item.__wrapped__,)
        is_method = not isinstance(getattr(item, "__self__", None), ModuleType | None)
        is_code = isinstance(item, type | ModuleType | FunctionType | BuiltinFunctionType)
        is_safe = type(item) is object or isinstance(item, logging.Filterer)  # logging is off
        if (is_code and not is_method) or is_safe or contents_of(item) is not None:
            return _shared_at, (_share(item),)
        return NotImplemented


def _seal(undo: contextlib.ExitStack) -> None:
    _listen()
    real_open, real_sleep = builtins.open, time.sleep

    def open_nothing(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if hasattr(_sealed, "is_on") and set(mode) & set("wax"):
            file, mode = os.devnull, mode.replace("x", "w")
        return real_open(file, mode, *arguments, **options)

    for module in (builtins, io):
        _replace(module, "open", open_nothing, undo)
    _replace(time, "sleep", lambda wait: hasattr(_sealed, "is_on") or real_sleep(wait), undo)
    _replace(logging.Handler, "handle", lambda *_: False, undo)
    if "IPython" in sys.modules:
        from IPython.utils.capture import capture_output

        undo.enter_context(capture_output(stdout=False, stderr=False))
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        drawn = set(pyplot.get_fignums())
        undo.callback(lambda: [pyplot.close(n) for n in set(pyplot.get_fignums()) - drawn])
    _sealed.is_on = True
    undo.callback(vars(_sealed).clear)


@functools.cache
def _listen() -> None:
    """Only once, since an audit hook cannot be taken away."""

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        is_watched = event in refusals.EVENTS and hasattr(_sealed, "is_on")
        if is_watched and (action := refusals.refused(event, arguments)):
            raise PermissionError(f"A copy of an answer may not {action}.")

    sys.addaudithook(refuse)
