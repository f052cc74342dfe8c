"""The input, the right answer and the learner's, side by side."""

import contextlib
from typing import Any

from ..judging import CHANGED, Failure
from ..spec import Attempt, Function, Spec
from ..values import keys_apart, plain, short
from .pictures import Pieces, is_picture, with_difference
from .result import Panel

_MOST_PRINTED = 600
_MOST_PRINTED_LINES = 10
_LARGEST_DICTIONARY = 4
_ENTRIES_SHOWN = 3


def panels_of(failure: Failure, spec: Spec) -> list[Panel]:
    """What to show of a failure. A trial's verdict on many calls brings its own panels."""
    attempt = failure.attempt
    own = [_panel(caption, value) for caption, value in failure.wrong.panels.items()]
    if attempt is None or failure.is_trials:
        return own
    panels = [_input_panel(attempt, spec)]
    if failure.wrong.label == CHANGED:
        own = [own[0]._replace(picture=_drawn(spec.draw_input, *attempt.given))]
    elif not failure.crash:
        panels += _answer_panels(attempt, spec)
    return [*panels, *own, *_printed_panel(attempt)]


def _input_panel(attempt: Attempt, spec: Spec) -> Panel:
    call = spec.call_text(attempt.arguments)
    return Panel("Input", _drawn(spec.draw_input, *attempt.arguments), call)


def _answer_panels(attempt: Attempt, spec: Spec) -> list[Panel]:
    yours = _output_panel("Your answer", attempt.returned, attempt, spec)
    if spec.trial:
        return [yours]
    if spec.owner and spec.owner.member.gives == "itself":
        right = Panel("Expected afterwards", text=short(attempt.solved))
        return [right, yours._replace(caption="Yours afterwards")]
    caption = "One right answer" if spec.judge else "Expected"
    right = _output_panel(caption, attempt.solved, attempt, spec)
    if isinstance(attempt.actual, dict) and isinstance(attempt.expected, dict):
        keys = keys_apart(attempt.actual, attempt.expected)
        if keys and max(len(attempt.actual), len(attempt.expected)) > _LARGEST_DICTIONARY:
            return [
                Panel(title, text=_entries(table, keys))
                for title, table in [
                    ("Expected", attempt.solved),
                    ("Your answer", attempt.returned),
                ]
            ]
    if spec.judge is None and (marked := with_difference(yours.picture, right.picture)):
        yours = Panel("Your answer", marked, f"{yours.text}\nboxed where it differs")
    return [right, yours]


def _entries(table: dict[Any, Any], keys: list[Any]) -> str:
    items = {plain(key): value for key, value in table.items()}
    lines = [f"{len(table):,} entr{'y' if len(table) == 1 else 'ies'}. Where they differ:"]
    for key in keys[:_ENTRIES_SHOWN]:
        lines.append(f"{short(key)}: {short(items[key]) if key in items else 'no such key'}")
    more = len(keys) - _ENTRIES_SHOWN
    return "\n".join(lines + [f"and {more:,} more"] * (more > 0))


def _output_panel(caption: str, value: Any, attempt: Attempt, spec: Spec) -> Panel:
    picture = _drawn(spec.draw_output, value, *attempt.arguments) or _drawn(Pieces.of, value)
    if picture is None and (is_picture(value) or (isinstance(value, str) and "\n" in value)):
        picture = value
    return Panel(caption, picture, short(value))


def _drawn(draw: Function | None, *values: Any) -> object:
    with contextlib.suppress(Exception):  # what cannot be drawn is still shown as text
        return draw(*values) if draw else None
    return None


def _printed_panel(attempt: Attempt) -> list[Panel]:
    printed = attempt.printed.rstrip()
    text = "\n".join(printed[:_MOST_PRINTED].split("\n")[:_MOST_PRINTED_LINES])
    if text != printed:
        text += "\n..."
    return [Panel("It printed", text=text)] if text else []


def _panel(caption: str, value: object) -> Panel:
    if is_picture(value):
        return Panel(caption, value, short(value))
    return Panel(caption, text=value if isinstance(value, str) else short(value))
