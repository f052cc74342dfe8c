"""The frames of the web pages and notebooks that are written for a class."""

import json
from collections.abc import Sequence
from html import escape

from ..cards.result import NOT_ATTEMPTED, Result, paragraph
from .exercises import is_whole_game, spec_of
from .finding import readable
from .marks import Verdict

# The cards were made beside the student's code, so a page runs no script and fetches nothing.
_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark }}
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em;
       overflow-wrap: break-word }}
h1, h2, h3 {{ margin: 1.4em 0 0 }}
h2 {{ font-size: 1.25em }}
h3 {{ font-size: 1em }}
small {{ font-size: 0.8em; font-weight: normal; opacity: 0.75; margin-left: 0.8em }}
code, pre {{ font-family: ui-monospace, Menlo, Consolas, monospace; font-size: 0.9em }}
section {{ break-inside: avoid }}
section > pre {{ background: #8882; padding: 8px 14px; margin: 8px 0; overflow-x: auto }}
section > :last-child {{ margin-top: 8px }}
svg {{ max-width: 100% }}
table {{ border-collapse: collapse; display: block; overflow-x: auto; margin-top: 8px }}
th, td {{ padding: 2px 10px; text-align: center; border-bottom: 1px solid #8884 }}
th:first-child {{ text-align: left }}
tbody th {{ font-weight: normal }}
.right {{ background: #009e7330 }}
.wrong {{ background: #d55e0030 }}
</style>
{body}
</html>
"""


def page(title: str, body: str) -> bytes:
    """A page that needs no other file."""
    return _PAGE.format(title=text(title), body=body).encode(errors="replace")


def notebook_of(cells: Sequence[dict[str, object]]) -> str:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": [cell | {"id": f"cell-{place}"} for place, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1)


def new_cell(kind: str, source: str, **metadata: object) -> dict[str, object]:
    unrun: dict[str, object] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": metadata, "source": source, **unrun}


def text(words: object) -> str:
    """One line that stays text, whoever wrote it."""
    return escape(readable(str(words)))


def task_of(exercise: str) -> str:
    return "" if is_whole_game(exercise) else paragraph(spec_of(exercise).task)


def card_of(verdict: Verdict) -> str:
    """Its card, or a plain one if its answer never got as far as a check."""
    nothing = "No answer was found." if verdict.label == NOT_ATTEMPTED else ""
    return verdict.card or Result(verdict.label, verdict.summary or nothing)._repr_html_()
