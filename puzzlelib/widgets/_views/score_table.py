"""The history of one game and size, as an HTML table."""

from html import escape

from ..._support.rows import Shape
from ...history import Score
from ...history.kinds import Kind
from ...history.ledger import Ledger
from ...history.results import LATEST, best_of
from .._playing.clock import clock_text


def score_table(ledger: Ledger, kind: Kind, shape: Shape) -> str:
    """The personal best and the latest results."""
    name = escape(f"{kind.title} {shape[0]}×{shape[1]}")
    if not kind.keeps_scores:
        return f'<p class="pz-quiet">{escape(kind.title)} keeps no scores.</p>'
    standings = ledger.standings(kind.key, shape)
    if standings is None:
        return f'<p class="pz-quiet">The scores for {name} cannot be read just now.</p>'
    best, latest = best_of(standings), standings[::-1][:LATEST]
    if not latest:
        return f'<p class="pz-quiet">No scores yet for {name}. Finish a game to set the first.</p>'
    results = latest if best is None or best in latest else [*latest, best]
    headings = ["Played", *["Score"] * kind.has_points, "Steps", "Time", "Notes"]
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(_row(result, result == best, kind.has_points) for result in results)
    return f"<table><caption>Scores for {name}</caption><tr>{head}</tr>{body}</table>"


def _row(result: Score, is_best: bool, has_points: bool) -> str:
    notes = {
        "★ best": is_best,
        "won": result.won and has_points,
        "lost": not (result.won or has_points),
        "unfinished": not result.finished,
    }
    cells = [
        result.played_at.strftime("%d %b, %H:%M"),
        *[f"{result.score:,}"] * has_points,
        f"{result.steps:,}",
        clock_text(result.seconds),
        ", ".join([*filter(notes.get, notes), *result.helped_by]),
    ]
    opening = '<tr class="pz-best">' if is_best else "<tr>"
    return opening + "".join(f"<td>{escape(cell)}</td>" for cell in cells) + "</tr>"
