"""One page for each student, with the cards that the lesson would show."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from ..cards.result import NOT_ATTEMPTED, Result, paragraph
from ..files import write_atomically
from .exercises import course, is_whole_game, spec_of, title_of
from .finding import readable
from .marks import Total, Verdict

_LONGEST_NAME = 60
# The cards were made beside the student's code, so the page runs no script and fetches nothing.
_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Feedback for {student}</title>
<style>
:root {{ color-scheme: light dark }}
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em;
       overflow-wrap: break-word }}
h1 {{ margin-bottom: 0 }}
h2 {{ margin: 1.6em 0 0; font-size: 1.25em }}
h2 small {{ font-size: 0.7em; font-weight: normal; opacity: 0.75; margin-left: 0.8em }}
code, pre {{ font-family: ui-monospace, Menlo, Consolas, monospace; font-size: 0.9em }}
section {{ break-inside: avoid }}
section > :last-child {{ margin-top: 8px }}
svg {{ max-width: 100% }}
</style>
<h1>{student}</h1>
{body}
</html>
"""


def write_feedback(folder: Path, totals: Sequence[Total]) -> None:
    """Two students never share a page, even where capitals make no difference to a file's name."""
    folder.mkdir(exist_ok=True)
    taken = set()
    for total in totals:
        words = re.findall(r"[\w-]+", readable(total.student.name[:_LONGEST_NAME]))
        name = "_".join([*words, *filter(None, [total.student.id])]) or "student"
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        write_atomically(folder / f"{name}.html", _page(total).encode(errors="replace"))


def _page(total: Total) -> str:
    score = f"{total.score} out of {len(total.best)}" if total.is_marked else "Not marked"
    parts = [f"<p><strong>{score}.</strong>{' Handed in late.' * total.late}</p>"]
    # A picture beside a notebook needs no comment, but a PDF in place of one does.
    is_complete = total.is_marked and all(file for _, file in total.best.values())
    parts += [
        paragraph(readable(f"`{row.file.origin.own_name}`: {note}"))
        for row in total.rows
        if row.file.can_be_marked or not is_complete
        for note in row.notes
    ]
    if total.is_marked:
        parts += [_section(name, *found) for name, found in total.best.items()]
    return _PAGE.format(student=escape(readable(str(total.student))), body="\n".join(parts))


def _section(exercise: str, verdict: Verdict, file: str) -> str:
    task = "" if is_whole_game(exercise) else spec_of(exercise).task
    place = f"in {file}" if file else course().get(exercise, "")
    if verdict.attempted:
        plain = Result(verdict.label, verdict.summary)
    else:
        nothing = (
            "No answer was found." if file else "No file that was handed in has this exercise."
        )
        plain = Result(NOT_ATTEMPTED, verdict.summary or nothing)
    heading = f"<code>{escape(title_of(exercise))}</code><small>{escape(readable(place))}</small>"
    card = verdict.card or plain._repr_html_()
    return f"<section><h2>{heading}</h2>{paragraph(task)}{card}</section>"
