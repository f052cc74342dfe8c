"""The history of scores: the results of games that `play` dealt.

All the SQL is in this folder. `kinds` describes the games, `results` has the one rule for "best",
`autosaves` keeps unfinished games, and `ledger` writes both without ever holding up a move.
"""

from .._support.checks import brief, checked_shape
from .._support.rows import Shape
from ..position import Position
from . import results
from .kinds import BUILT_IN, find_kind
from .ledger import current_ledger
from .results import Score
from .store import use

__all__ = ["GAMES", "Score", "personal_best", "scores"]

GAMES = tuple(kind.name for kind in BUILT_IN)


def scores(game: str | type[Position] | None = None, shape: Shape | None = None) -> list[Score]:
    """The results, oldest first: all of them, or those of one game, or of one game and shape.

    A game is one of `GAMES`, or a class of your own or its name.
    """
    kind = find_kind(game)
    name = kind.key if kind else None if game is None else str(game)
    wanted = None if shape is None else checked_shape(shape)
    current_ledger().flush(patiently=True)
    found = use(lambda database: results.select(database, name))
    # The scores of a class that is not defined just now can still be read.
    if name is not None and not (kind or found):
        raise ValueError(
            f"{brief(game)} is not a game. Use {', '.join(map(repr, GAMES))} or a class of "
            "your own."
        )
    return [result for result in found if wanted in (None, result.shape)]


def personal_best(game: str | type[Position], shape: Shape) -> Score | None:
    """The best result without help: the most points or, with no points, the quickest win."""
    kind, best = find_kind(game), results.best_of(scores(game, shape))
    return None if kind and not kind.keeps_scores else best
