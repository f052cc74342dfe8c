"""Check that cost grows no faster than the work, at ten times the usual sizes.

python benchmarks/scale.py
"""

import dataclasses
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from puzzlelib import Board, Game, Grid, game2048, play, scores
from puzzlelib.history import results
from puzzlelib.history.kinds import find_kind
from puzzlelib.history.ledger import current_ledger
from puzzlelib.history.store import use
from puzzlelib.widgets._playing.match import Match
from puzzlelib.widgets._views.score_table import score_table

dice = random.Random(1)


def milliseconds(action, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        action()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def afresh(function, argument):
    """Forget the merges of the game just played, as a new process would have."""
    game2048._merged.cache_clear()
    return function(argument)


def resume(row_id):
    return Match.resume(row_id, current_ledger().read(row_id))


def table_of_scores():
    current_ledger().forget()
    return score_table(current_ledger(), find_kind("2048"), (4, 4))


def any_move(game):
    return dice.choice(game.state.legal_moves)


def board_costs(side, _folder):
    game = Game(Board.random(side, seed=1))
    text = str(game.state)
    return {
        "parse a board": milliseconds(lambda: Board.parse(text), 21),
        "deal a board": milliseconds(lambda: Board.random(side), 21),
        "move on a board": milliseconds(lambda: game.move(any_move(game)), 1001),
        "draw a board as SVG": milliseconds(game.state._repr_svg_, 21),
    }


def game_costs(steps, folder):
    player = play("2048", size=8)
    controller = player._controller
    game, listeners = player.game, controller.listeners[:]
    controller.listeners.clear()
    while game.steps < steps:
        game.move(any_move(game))
    controller.listeners += listeners

    def move_in_widget():
        controller.perform(lambda: controller.try_move(any_move(game)))

    def undo_and_redo_all():
        while loaded.undo():
            pass
        while loaded.redo():
            pass

    costs = {"one move in the widget, with autosave": milliseconds(move_in_widget, 201)}
    costs["save"] = milliseconds(lambda: game.save(folder / "game.json"))
    costs["load"] = milliseconds(lambda: afresh(Game.load, folder / "game.json"))
    costs["resume"] = milliseconds(lambda: afresh(resume, current_ledger().unfinished()[0].id))
    loaded = Game.load(folder / "game.json")
    costs["undo and redo every step"] = milliseconds(undo_and_redo_all)
    player.close()
    return costs


def score_costs(count, _folder):
    result = Match.around(Game(Grid.random()), None).result()
    rows = {str(number): dataclasses.replace(result, score=number) for number in range(count)}
    use(
        lambda database: [results.add_result(database, n, "2048", rows[n]) for n in rows],
        write=True,
    )
    return {
        "read every score": milliseconds(scores),
        "show the table of scores": milliseconds(table_of_scores, 21),
    }


def main():
    for costs, unit, sizes in [
        (board_costs, "tiles a side", (9, 30)),
        (game_costs, "steps", (5_000, 50_000)),
        (score_costs, "scores", (1_000, 10_000)),
    ]:
        results = []
        for size in sizes:
            with tempfile.TemporaryDirectory() as folder:
                os.environ["PUZZLELIB_HOME"] = folder
                results.append(costs(size, Path(folder)))
        print(f"{sizes[0]:,} against {sizes[1]:,} {unit}")
        for name, usual in results[0].items():
            large = results[1][name]
            print(f"  {name:40}{usual:9.3f} ms{large:10.3f} ms{large / usual:6.1f}×")


if __name__ == "__main__":
    main()
