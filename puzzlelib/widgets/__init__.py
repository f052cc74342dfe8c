"""Widgets for notebooks: play a game, step through frames, explore a function."""

from puzzlecheck.places import add_library

from .._support.folders import PACKAGE
from ._explorer import explore
from ._players import play, play_with
from ._previewed import with_preview
from ._stepper import step_through

__all__ = ["explore", "play", "play_with", "step_through", "with_preview"]

add_library(PACKAGE)  # so that an error is shown at the learner's line, and not at ours
