"""How results, hints and solutions look in a notebook.

Styles are inline, tints are translucent and text keeps the page's colour. So a card suits light
and dark themes, and survives the cleaning that Jupyter gives an untrusted notebook.
"""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple, Self

from ._drawing import picture_html, text_html

PASSED = "passed"
NOT_ATTEMPTED = "not attempted"

_GREEN, _ORANGE, _BLUE, _GREY = "0,158,115", "213,94,0", "60,130,220", "128,136,150"
_LOOKS = {PASSED: ("✓", "Correct", _GREEN), NOT_ATTEMPTED: ("○", "Not attempted", _GREY)}
_WRONG_LOOK = ("✗", "Not yet", _ORANGE)


class Panel(NamedTuple):
    """One of the things that a result shows side by side."""

    caption: str
    picture: object = None
    text: str = ""


class Result:
    """The verdict on an answer: `.passed`, and a `.message` that says why."""

    def __init__(
        self, label: str, summary: str, panels: Sequence[Panel] = (), problem: str = ""
    ) -> None:
        self._label = label  # a few fixed words, for counting a class's mistakes
        self._summary = summary
        self._panels = panels
        self._problem = problem
        self._mark, self._verdict, self._colour = _LOOKS.get(label, _WRONG_LOOK)

    @property
    def passed(self) -> bool:
        """Is the answer right?"""
        return self._label == PASSED

    @property
    def message(self) -> str:
        """The verdict and its reasons, as plain text."""
        lines = [f"{self._verdict}. {self._summary}", self._problem]
        lines += [f"{panel.caption}: {panel.text}" for panel in self._panels if panel.text]
        return "\n".join(filter(None, lines))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        body = _paragraph(self._summary)
        if self._problem:
            body += text_html(self._problem)
        if self._panels:
            panels = "".join(map(_panel_html, self._panels))
            body += f'<div style="display:flex;flex-wrap:wrap;gap:4px 28px">{panels}</div>'
        if self._label not in _LOOKS:
            body += _paragraph("Stuck? Put `.hint()` in place of `.check(...)`.")
        return _card(f"{self._mark} {self._verdict}", body, self._colour)


class Note(str):
    """Text that a notebook shows as a card."""

    _html: str

    @classmethod
    def of(cls, title: str, paragraphs: Sequence[str]) -> Self:
        note = cls("\n".join([f"{title}.", *paragraphs]))
        note._html = _card(title, "".join(map(_paragraph, paragraphs)), _BLUE)
        return note

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return self._html


class Solution(str):
    """Python source that a notebook shows in colour."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"One right answer. Yours may look different.\n\n```python\n{self}```"


def hints_note(hints: Sequence[str], asked: int) -> Note:
    """The hints so far, and how to get more help."""
    shown = [f"{number}. {hint}" for number, hint in enumerate(hints[:asked], 1)]
    if len(shown) < len(hints):
        more = "Run this again for the next hint."
    else:
        more = "That was the last hint. `.solution()` shows an answer."
    return Note.of(f"Hint {len(shown)} of {len(hints)}", [*shown, more])


def _card(title: str, body: str, colour: str) -> str:
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid rgb({colour});'
        f'background-color:rgba({colour},0.1);padding:8px 14px;line-height:1.5">'
        f"<strong>{escape(title)}</strong>{body}</div>"
    )


def _paragraph(text: str) -> str:
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))
    return f'<div style="margin:4px 0">{marked}</div>'


def _panel_html(panel: Panel) -> str:
    picture = "" if panel.picture is None else picture_html(panel.picture)
    # Narrow text keeps the expected and the actual answer side by side.
    width = "none" if "\n" in panel.text else "17em"
    text = f'<div style="max-width:{width}">{text_html(panel.text)}</div>' if panel.text else ""
    return (
        '<div style="margin:4px 0;max-width:100%">'
        f'<div style="font-weight:bold;margin-bottom:4px">{escape(panel.caption)}</div>'
        f"{picture}{text}</div>"
    )
