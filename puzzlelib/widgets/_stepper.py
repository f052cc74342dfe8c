"""Step back and forth through a sequence of frames."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import anywidget
import ipywidgets
import traitlets

from puzzlecheck import guard

from .._support.checks import brief
from ..position import Position
from ._frames import Problem, problem_html, to_html
from ._previewed import Previewed
from ._views.style import script, tooltip

_MAX_FRAMES = 100_000
_HEAD_START_SECONDS = 0.5
_SECONDS_FOR_A_FRAME = 30


def step_through(
    frames: Iterable[object], *, delay: float = 0.6, live: bool = False
) -> ipywidgets.Widget:
    """A widget with back, forward, a slider and play, which shows one frame at a time.

    A frame is a Board, a Grid, an image, a figure, text, or a tuple of those to show together.
    Play waits `delay` seconds between frames. With `live`, frames that are slow to make are
    played as they come.
    """
    if isinstance(frames, str | Position) or not isinstance(frames, Iterable):
        raise ValueError(f"step_through needs a list of frames, not {brief(frames)}.")
    coming = iter(frames)
    listed = list(islice(coming, 1 if live else _MAX_FRAMES + 1))
    if not 0 < len(listed) <= _MAX_FRAMES:
        amount = "more" if listed else "none"
        raise ValueError(f"step_through needs 1 to {_MAX_FRAMES:,} frames, but got {amount}.")
    if not isinstance(delay, int | float) or not 0 <= delay <= 60:
        raise ValueError(f"The delay is from 0 to 60 seconds, not {brief(delay)}.")
    return _Stepper(listed, delay, coming if live else None)


class _Ticker(anywidget.AnyWidget):
    """Has the page ask for each frame, so that none is lost and none is played unseen."""

    _esm = script("ticks.js", render="renderTicker")

    plan = traitlets.Dict().tag(sync=True)

    def ask_again_in(self, seconds: float | None) -> None:
        self.plan = {"next_tick": seconds, "serial": self.plan.get("serial", 0) + 1}


class _Stepper(Previewed):
    _title = "Steps to go through"

    def __init__(self, frames: list[object], delay: float, coming: Iterator[object] | None) -> None:
        self._coming = coming
        self._frames = frames
        self._delay = delay
        self._is_playing = False
        self._screen = ipywidgets.HTML()
        self._count = ipywidgets.Label()
        self._slider = ipywidgets.IntSlider(
            max=len(frames) - 1, readout=False, layout={"width": "170px"}, **tooltip("Step")
        )
        self._back, self._forward, self._play = (
            ipywidgets.Button(description=name, layout={"width": "auto", "min_width": "68px"})
            for name in ("Back", "Forward", "Play")
        )
        self._ticker = _Ticker(layout={"display": "none"})
        self._ticker.on_msg(self._on_tick)
        self._back.on_click(lambda _: self._step(-1))
        self._forward.on_click(lambda _: self._step(+1))
        self._play.on_click(
            lambda _: self._set_playing(False) if self._is_playing else self._start()
        )
        self._slider.observe(self._show, "value")
        controls = [self._back, self._forward, self._play, self._slider, self._count]
        # The controls come first, so that they stay under the pointer when frames differ in size.
        super().__init__(
            [
                ipywidgets.Box(controls, layout={"flex_flow": "row wrap"}),
                self._screen,
                self._ticker,
            ],
            _dom_classes=["pz-stepper"],
        )
        self._show()
        if coming:
            self._make_frames(_HEAD_START_SECONDS)
            self._set_playing(bool(self._coming))

    def _start(self) -> None:
        if self._is_at_the_end:
            self._slider.value = 0
        self._set_playing(True)

    def _make_frames(self, seconds: float) -> None:
        """Add one frame of those to come, and as many more as there is time for."""
        deadline = time.monotonic() + seconds
        while self._coming:
            outcome = guard.call(next, self._coming, None, seconds=_SECONDS_FOR_A_FRAME)
            if outcome.problem:
                self._frames.append((self._frames[-1], Problem(outcome.problem)))
            if outcome.value is None or len(self._frames) >= _MAX_FRAMES:
                self._coming = None
            else:
                self._frames.append(outcome.value)
            if time.monotonic() > deadline:
                break
        self._slider.max = len(self._frames) - 1
        self._show_place()

    @property
    def _is_at_the_end(self) -> bool:
        return self._slider.value == self._slider.max and not self._coming

    def _preview(self) -> object:
        return self._frames[self._slider.value]

    def _show(self, _change: Any = None) -> None:
        try:
            self._screen.value = to_html(self._frames[self._slider.value])
        except Exception as error:  # an error in a callback would otherwise vanish
            self._screen.value = problem_html(f"This frame cannot be drawn: {error}")
        self._show_place()

    def _show_place(self) -> None:
        index = self._slider.value
        self._count.value = f"{index + 1} of {len(self._frames)}{' so far' * bool(self._coming)}"
        self._back.disabled = index == 0
        self._forward.disabled = self._is_at_the_end

    def _step(self, distance: int) -> None:
        self._set_playing(False)
        if self._slider.value + distance > self._slider.max:
            self._make_frames(0)
        self._slider.value += distance

    def _set_playing(self, is_playing: bool) -> None:
        self._is_playing = is_playing
        self._play.description = "Pause" if is_playing else "Play"
        self._ticker.ask_again_in(self._delay if is_playing else None)

    def _on_tick(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        for _ in range(message.get("times", 1)):
            if self._is_playing:
                self._tick(message.get("sight"))

    def _tick(self, sight: object) -> None:
        if sight in ("in view", "off screen"):
            if self._coming:
                self._make_frames(self._delay)
            self._slider.value += 1
        self._set_playing(sight != "gone" and not self._is_at_the_end)
