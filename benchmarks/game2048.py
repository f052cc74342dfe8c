"""Measure `best_move` in seeded games, its two searches against each other, and `Game.move`."""

import argparse
import math
import random
from itertools import islice
from statistics import mean, quantiles, stdev

from _measuring import output_of, report_start, timed, without_numba

from puzzlelib import Game, Grid, best_move
from puzzlelib.solvers import _best_move
from puzzlelib.solvers._arrays.lines import tables_of_lines
from puzzlelib.solvers._compiled.warm_up import tables_of
from puzzlelib.solvers.slices import run

STEPS = 50_000

PEER = """
import random, sys, time, gymnasium
game = gymnasium.make("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0")
game.reset(seed=0)
dice = random.Random(0)
start = time.process_time()
for _ in range(int(sys.argv[1])):
    if game.step(int(4 * dice.random()))[2]:
        game.reset()
print(time.process_time() - start)
"""


def new_game(seed: int) -> Game[Grid]:
    return Game(Grid.random(seed=seed), seed=seed)


def play(seed: int, depth: int | None) -> tuple[int, list[Grid], list[float]]:
    """A game's score, its grids, and the milliseconds that each move took."""
    game = new_game(seed)
    grids, times = [game.state], []
    while not game.is_over:
        direction, seconds = timed(best_move, game.state, depth=depth)
        game.move(direction)
        grids.append(game.state)
        times.append(1000 * seconds)
    return game.score, grids, times


def report_games(seeds: range, depth: int | None) -> list[Grid]:
    """Gives every hundredth grid."""
    scores, tiles, times, sample = [], [], [], []
    count = len(seeds)
    for seed in seeds:
        score, grids, game_times = play(seed, depth)
        scores.append(score)
        tiles.append(max(map(max, grids[-1].rows)))
        times += game_times
        sample += grids[50:-1:100]
        print(f"seed {seed}: {score:,} at {mean(game_times):.2f} ms a move", flush=True)
    error = f" ± {stdev(scores) / math.sqrt(count):,.0f} (standard error)" if count > 1 else ""
    print(f"depth {depth}, {count} games: mean score {mean(scores):,.0f}{error}")
    for goal in (2048, 4096, 8192, 16384, 32768):
        print(f"{goal} in {mean(tile >= goal for tile in tiles):.1%}")
    slow = quantiles(times, n=100)[-1]
    print(f"ms a move: mean {mean(times):.3f}, 99% within {slow:.2f}, worst {max(times):.1f}")
    return sample


def sample_grids():
    """Grids from far apart in their games, so that no search is helped by the one before."""
    for seed in range(1000):
        game = new_game(seed)
        while not game.is_over:
            if game.steps % 97 == 50:
                yield game.state
            game.move(best_move(game.state, depth=1))


def race_plain(grids: list[Grid], depth: int | None) -> None:
    fast, seconds = timed(lambda: [best_move(grid, depth=depth) for grid in grids])
    with without_numba():
        slow, times = zip(*(timed(best_move, grid, depth=depth) for grid in grids), strict=True)
    same = sum(first == second for first, second in zip(fast, slow, strict=True))
    print(f"depth {depth}: the same move on {same} of {len(grids)} grids")
    print(f"compiled: {1000 * seconds / len(grids):.3f} ms a move")
    print(f"without numba: {1000 * mean(times):.2f} ms a move, worst {1000 * max(times):.0f} ms")
    print(f"that is {sum(times) / seconds:.1f} × the time")


def random_games() -> list[list[str]]:
    """The moves of seeded games of random play, chosen before the clock starts."""
    dice = random.Random(0)
    games: list[list[str]] = []
    while sum(map(len, games)) < STEPS:
        game = new_game(len(games))
        games.append([])
        while moves := game.state.legal_moves:
            games[-1].append(moves[int(len(moves) * dice.random())])
            game.move(games[-1][-1])
    return games


def replay(games: list[list[str]]) -> None:
    for seed, moves in enumerate(games):
        game = new_game(seed)
        for move in moves:
            game.move(move)


def report_rules(peer: str | None) -> None:
    games = random_games()
    speed = sum(map(len, games)) / timed(replay, games)[1]
    print(f"Game.move: {speed:,.0f} steps a second")
    if peer:
        peer_speed = STEPS / float(output_of(peer, PEER, STEPS)[0])
        print(f"gymnasium-2048: {peer_speed:,.0f}; Game.move is {speed / peer_speed:.1f} × as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--games", type=int, help="play this many seeded games")
    task.add_argument("--grids", type=int, help="race the search without numba on this many")
    task.add_argument("--rules", action="store_true", help="time Game.move in random play")
    task.add_argument("--start", action="store_true", help="first call and memory (not Windows)")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--depth", type=int)
    parser.add_argument(
        "--plain",
        action="store_true",
        help="with --games: look only as far as without numba, then race that search on a sample",
    )
    parser.add_argument("--peer", metavar="PYTHON", help="with --rules: race its gymnasium-2048")
    options = parser.parse_args()
    if options.start:
        report_start("best_move(Grid.random(seed=0))")
    elif options.rules:
        report_rules(options.peer)
    else:
        run(tables_of("bitboard"))
        print(f"all the tables, without numba: {timed(run, tables_of_lines())[1]:.1f} s")
        if options.grids:
            return race_plain(list(islice(sample_grids(), options.grids)), options.depth)
        if options.plain:  # the two searches choose alike, and this one plays sooner
            _best_move._DANGER_DEPTH = _best_move._CALM_DEPTH
        seeds = range(options.first_seed, options.first_seed + options.games)
        sample = report_games(seeds, options.depth)
        if options.plain:
            race_plain(sample, options.depth)


if __name__ == "__main__":
    main()
