"""The figure that `figures` hands out. Importing this loads matplotlib."""

from typing import Any

from matplotlib.figure import Figure

from .painting import figure_bundle


class DescribedFigure(Figure):
    """A figure that shows itself in a notebook, with its alt text, and needs no pyplot.

    pyplot keeps one current figure for the whole kernel, which a widget's thread could wipe.
    """

    def __repr__(self) -> str:
        return f"Figure: {self.get_label()}"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return figure_bundle(self)
