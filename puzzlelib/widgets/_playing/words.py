"""What a board says, for any game."""

from typing import Any

from ...game import Turn
from .clock import clock_text
from .match import Match


def step_words(turn: Turn, *, has_points: bool) -> str:
    """A step, for a screen reader."""
    words = f"Moved {move_words(turn.move)}."
    for row, col, number in turn.changes[:3]:
        words += f" New {number} in row {row + 1}, column {col + 1}."
    if turn.state.moved_by == "tile":
        for row, line in enumerate(turn.state.rows):
            if line.count(0) == 1:
                words += f" The blank is in row {row + 1}, column {line.index(0) + 1}."
    return f"{words} Score {turn.score}." if has_points else words


def move_words(move: Any) -> str:
    if isinstance(move, tuple):
        return f"row {move[0] + 1}, column {move[1] + 1}"
    return move if isinstance(move, str) else f"tile {move}"


def hint_words(move: Any) -> str:
    ring = "" if isinstance(move, str) else ", which has the pink ring"
    return f"Hint: {'try' if isinstance(move, tuple) else 'move'} {move_words(move)}{ring}."


def ending_words(match: Match, *, is_record: bool) -> tuple[str, str]:
    """The message at the end of a game, and its tone."""
    game, is_won = match.game, match.look.is_won
    record = " A new personal best!" * is_record
    steps = f"{game.steps:,} {'step' if game.steps == 1 else 'steps'}"
    if not match.kind.rules.ranked:  # only the game knows who has won, and its status says so
        return ("", "good") if match.look.status else (f"Game over, after {steps}.", "")
    if match.kind.has_points:
        over = f"Game over. You scored {game.score:,}.{record}"
        prize = _prize(match)
        return (
            (f"You {f'made {prize} and ' * bool(prize)}won! {over}", "good")
            if is_won
            else (over, "")
        )
    if is_won:
        time_taken = clock_text(match.clock.seconds)
        return f"Congratulations! Solved in {steps} and {time_taken}.{record}", "good"
    return f"Game over, after {steps}.", ""


def _prize(match: Match) -> str:
    """The winning tile, if the game has one and it has been made."""
    tile, rows = match.game.state.winning_tile, match.game.state.rows
    return str(tile) if tile and max(map(max, rows)) >= tile else ""


def winning_words(match: Match) -> str:
    """The message for a win in a game that can go on."""
    prize = _prize(match)
    return f"Congratulations! You {f'made {prize}' if prize else 'won'}. Keep going?"


def banner_words(match: Match, *, has_just_won: bool) -> str:
    """A few words across the board. A finished picture needs none."""
    if not match.kind.rules.ranked:
        return ""
    if match.is_finished and match.look.is_won and not match.kind.has_points:
        return "" if match.skin else "Solved!"
    cheer = f"{_prize(match) or 'You won'}!" if has_just_won else ""
    return f"{cheer} {'Game over' * match.is_finished}".strip()
