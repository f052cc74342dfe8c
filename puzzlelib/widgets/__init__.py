"""Widgets for notebooks: play a game, step through frames, explore a function."""

from ._explorer import explore
from ._previewed import with_preview
from ._stepper import step_through

__all__ = ["explore", "step_through", "with_preview"]
