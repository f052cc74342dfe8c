"""Call a learner's function so that its mistakes cannot hang or flood the notebook.

`watching` stops it when it takes too long or too much memory, and `console` keeps what it prints.
Whatever else follows a run, such as a trace or a count of steps, is a `watcher` of the same hook.
One long call into C, such as `sum(range(10**12))`, ends before it is stopped.
"""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .console import CONSOLE
from .places import Place, learners_line, places_of
from .watching import Watch, Watcher

SECONDS = 2.0
ENDLESS = "endless loop"


class Complaint(Exception):  # noqa: N818 - it is advice, not a fault in the program
    """Something that is wrong with a learner's result, in words that are shown as they are."""


@dataclass(frozen=True)
class Outcome:
    """What a call returned and printed or, if `label` is set, why it did not return."""

    value: Any = None
    printed: str = ""
    label: str | None = None  # ENDLESS, or the name of the exception
    reason: str = ""
    places: tuple[Place, ...] = ()  # the calls that led to it, outermost first

    @property
    def problem(self) -> str | None:
        """Plain text for the learner, ending with their own line."""
        opening = "It was stopped at" if self.label == ENDLESS else "It happened at"
        return self.label and self.reason + learners_line(self.places, opening)


def call(
    function: Callable[..., Any],
    *arguments: Any,
    seconds: float = SECONDS,
    watcher: Watcher | None = None,
    sees_built_ins: bool = False,
) -> Outcome:
    """Run `function(*arguments)`. Nothing escapes but the user's own interrupt.

    `seconds` counts the processor's work on this thread, so a busy computer stops nothing early.
    With `sees_built_ins`, the watcher also gets a "c_call" for each call of a built-in function.
    """
    watch, page = Watch(seconds, watcher, sees_built_ins), io.StringIO()
    CONSOLE.open(page)
    try:
        value = watch.run(function, arguments)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        places = () if isinstance(error, Complaint) else places_of(error)
        if watch.outer and watch.outer.complaint:
            raise  # meant for a guarded call further out
        if watch.complaint:
            return Outcome(None, page.getvalue(), ENDLESS, watch.complaint, places)
        return Outcome(None, page.getvalue(), type(error).__name__, _reason(error), places)
    finally:
        CONSOLE.close()
    return Outcome(value, page.getvalue())


def describe(error: BaseException) -> str:
    """An exception in a line, then the learner's own line that led to it."""
    places = () if isinstance(error, Complaint) else places_of(error)
    return _reason(error) + learners_line(places, "It happened at")


def _reason(error: BaseException) -> str:
    if isinstance(error, Complaint):
        return str(error)
    try:
        detail = str(error)[:300]
    except Exception:
        detail = ""
    if isinstance(error, RecursionError):
        detail = "the calls went too deep, as when a function keeps calling itself"
    name = type(error).__name__
    return f"{name}: {detail}" if detail else name
