"""The history of one game and size, as an HTML table."""

from html import escape

from .. import history
from ..position import Shape
from ._match import TITLES, clock_text

_ROWS_SHOWN = 8


def score_table(kind: str, shape: Shape) -> str:
    """The personal best and the latest results."""
    name = f"{TITLES[kind]} {shape[0]}×{shape[1]}"
    latest = history._latest(kind, shape, _ROWS_SHOWN)
    if not latest:
        return f'<p class="pz-quiet">No scores yet for {name}. Finish a game to set the first.</p>'
    best = history.personal_best(kind, shape)
    results = latest if best is None or best in latest else [*latest, best]
    headings = ["Played", *["Score"] * (kind == "2048"), "Steps", "Time", "Notes"]
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(_row(result, result == best) for result in results)
    return f"<table><caption>Scores for {name}</caption><tr>{head}</tr>{body}</table>"


def _row(result: history.Score, is_best: bool) -> str:
    notes = ["★ best"] * is_best + ["won"] * (result.won and result.game == "2048")
    cells = [
        result.played_at.strftime("%d %b, %H:%M"),
        *[f"{result.score:,}"] * (result.game == "2048"),
        f"{result.steps:,}",
        clock_text(result.seconds),
        ", ".join([*notes, *result.helped_by]),
    ]
    opening = '<tr class="pz-best">' if is_best else "<tr>"
    return opening + "".join(f"<td>{escape(cell)}</td>" for cell in cells) + "</tr>"
