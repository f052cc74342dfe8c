"""Some of a learner's code, with one line marked."""

import linecache
from html import escape
from textwrap import dedent
from typing import NamedTuple

from ..places import Place

_MOST_LINES = 24


class Listing(NamedTuple):
    """Lines are numbered as in a traceback, from the top of their cell or file."""

    function: str
    first: int
    lines: list[str]  # none, if the source cannot be read
    marked: int

    @classmethod
    def at(cls, place: Place) -> "Listing":
        """One line of running code."""
        code, line = place
        text = linecache.getline(code.co_filename, line).strip()
        return cls(code.co_name, line, [text] if text else [], line)

    def is_at(self, place: Place) -> bool:
        code, line = place
        return line == self.marked and self.function in code.co_qualname.split(".")

    def text(self) -> str:
        """The marked line alone."""
        place = f"Line {self.marked}, in {self.function}"
        if not self.lines:
            return f"{place}."
        return f"{place}:\n    {self.lines[self.marked - self.first].strip()[:200]}"

    def html(self, colour: str) -> str:
        """The function, or the part of a long one that is round the mark."""
        if not self.lines:
            return f"<div>{escape(self.text())}</div>"
        numbered = list(enumerate(dedent("\n".join(self.lines)).split("\n"), self.first))
        start = max(
            0, min(self.marked - self.first - _MOST_LINES // 2, len(numbered) - _MOST_LINES)
        )
        width = len(str(numbered[-1][0]))
        rows = []
        for number, line in numbered[start : start + _MOST_LINES]:
            is_marked = number == self.marked
            text = escape(f"{'▶' if is_marked else ' '} {number:>{width}}  {line[:200]}")
            style = f"background-color:rgba({colour},0.28);font-weight:bold" if is_marked else ""
            rows.append(f'<span style="display:block;padding:0 8px 0 4px;{style}">{text}</span>')
        return (
            '<pre style="margin:6px 0;padding:4px 0;color:inherit;line-height:1.45;'
            "background-color:rgba(128,136,150,0.12);white-space:pre;word-break:normal;"
            f'overflow-x:auto;width:fit-content;max-width:100%">{"".join(rows)}</pre>'
        )
