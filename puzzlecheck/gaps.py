"""Find the `...` that a learner has still to fill in."""

import ast
from pathlib import Path
from typing import Any

from .cards.listing import Listing
from .diagnosis.program import Program


def first_gap(function: Any, lesson: Path | None) -> Listing | None:
    """The first `...` in a function or, failing that, in the helpers that it uses."""
    program = Program.read(function, lesson)
    for source in program.sources if program else ():
        nodes = list(ast.walk(source.tree))
        # In `image[..., 0]` and `tuple[int, ...]` the dots are meant.
        slices = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
        pairs = [item.elts for item in slices if isinstance(item, ast.Tuple)]
        meant = [part for parts in pairs if len({*map(ast.unparse, parts)}) > 1 for part in parts]
        gaps = [node for node in nodes if isinstance(node, ast.Constant) and node.value is ...]
        if lines := [gap.lineno for gap in gaps if gap not in meant]:
            return source.listing(min(lines))
    return None
