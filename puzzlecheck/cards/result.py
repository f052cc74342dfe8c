"""How results, hints and solutions look in a notebook.

Styles are inline, tints are translucent and text keeps the page's colour. So a card suits light
and dark themes, and survives the cleaning that Jupyter gives an untrusted notebook.
"""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape
from typing import NamedTuple, Self

from .listing import Listing
from .pictures import picture_html, text_html

PASSED = "passed"
NOT_ATTEMPTED = "not attempted"

_GREEN, _ORANGE, BLUE, _GREY = "0,158,115", "213,94,0", "60,130,220", "128,136,150"
_YELLOW = "200,160,0"
_LOOKS = {PASSED: ("✓", "Correct", _GREEN), NOT_ATTEMPTED: ("○", "Not attempted", _GREY)}
_WRONG_LOOK = ("✗", "Not yet", _ORANGE)


class Panel(NamedTuple):
    """One of the things that a result shows side by side."""

    caption: str
    picture: object = None
    text: str = ""


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on an answer: `.passed`, and a `.message` that says why."""

    label: str  # a few fixed words, for counting a class's mistakes
    summary: str
    _: KW_ONLY
    exercise: str = ""
    no_mark: str = ""  # why a right answer earns none
    problem: str = ""
    evidence: str = ""
    listing: Listing | None = None
    panels: Sequence[Panel] = ()
    pattern: str = ""
    guess: str = ""
    offer: str = ""

    @property
    def passed(self) -> bool:
        """Is the answer right?"""
        return self.label == PASSED

    @property
    def earns_mark(self) -> bool:
        """Is it right, under the name that is marked, and not through a ready-made function?"""
        return self.passed and not self.no_mark

    @property
    def line(self) -> int | None:
        """The line that the card points at, numbered as a traceback would."""
        return self.listing.marked if self.listing else None

    @property
    def message(self) -> str:
        """The verdict and its reasons, as plain text."""
        _, verdict, _ = self._look
        lines = [f"{verdict}. {self.summary}", self.no_mark, self.problem]
        lines += [self.listing.text() if self.listing else "", self.evidence]
        lines += [f"{panel.caption}: {panel.text}" for panel in self.panels if panel.text]
        lines += [self.pattern, self.guess, self.offer]
        return "\n".join(filter(None, lines))

    @property
    def _look(self) -> tuple[str, str, str]:
        if self.label == NOT_ATTEMPTED and self.listing:
            return ("○", "Not finished", _GREY)
        return _LOOKS.get(self.label, _WRONG_LOOK)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        """A saved notebook keeps this beside the card, and progress is read from it."""
        return {}, {"puzzlecheck": {"exercise": self.exercise, "earns_mark": self.earns_mark}}

    def _repr_html_(self) -> str:
        mark, verdict, colour = self._look
        body = paragraph(self.summary) + paragraph(self.no_mark)
        body += text_html(self.problem) if self.problem else ""
        body += self.listing.html(colour) if self.listing else ""
        body += paragraph(self.evidence)
        if self.panels:
            panels = "".join(map(_panel_html, self.panels))
            body += f'<div style="display:flex;flex-wrap:wrap;gap:4px 28px">{panels}</div>'
        body += paragraph(self.pattern) + paragraph(self.guess) + paragraph(self.offer)
        if self.no_mark:
            return _card(f"{mark} {verdict}, but no mark", body, _YELLOW)
        return _card(f"{mark} {verdict}", body, colour)


class Note(str):
    """Text that a notebook shows as a card."""

    _html: str

    @classmethod
    def of(cls, title: str, paragraphs: Sequence[str]) -> Self:
        note = cls("\n".join([f"{title}.", *paragraphs]))
        note._html = _card(title, "".join(map(paragraph, paragraphs)), BLUE)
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


def hints_note(hints: Sequence[str], asked: int, *, has_solution: bool) -> Note:
    """The hints so far, and how to get more help."""
    beyond = " `.arrange()` gives an answer's lines to put in order, and `.solution()` shows it."
    beyond = beyond if has_solution else ""
    if not hints:
        return Note.of("No hints", [f"This exercise has none.{beyond}"])
    shown = [f"{number}. {hint}" for number, hint in enumerate(hints[:asked], 1)]
    if len(shown) < len(hints):
        more = "Run this again for the next hint."
    else:
        more = f"That was the last hint.{beyond}"
    return Note.of(f"Hint {len(shown)} of {len(hints)}", [*shown, more])


def _card(title: str, body: str, colour: str) -> str:
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid rgb({colour});'
        f'background-color:rgba({colour},0.1);padding:8px 14px;line-height:1.5">'
        f"<strong>{escape(title)}</strong>{body}</div>"
    )


def paragraph(text: str) -> str:
    """Text that stays text, but for `backticks`, which mark code."""
    if not text:
        return ""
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
