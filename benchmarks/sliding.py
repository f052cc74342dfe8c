"""Measure `solve` on a CSV of boards, or on seeded random ones. Every solution is replayed.

The CSV has the columns `id`, `tiles` (a square board row by row, blank 0, goal 1 2 ... 0) and,
if it is known, `optimal` (the shortest length).
"""

import argparse
import csv
import math
import random
from statistics import mean
from typing import NamedTuple

from _measuring import output_of, report_start, timed, without_numba

from puzzlelib import Board, solve
from puzzlelib.solvers import manhattan_distance, row_by_row
from puzzlelib.solvers._compiled.warm_up import tables_of
from puzzlelib.solvers.slices import run
from puzzlelib.widgets._playing.assistant import Assistant

SLICE_SECONDS = 0.08

PEER = """
import sys, time, slidingpuzzle
tiles = [int(word) for word in sys.argv[1:]]
board = slidingpuzzle.from_rows(*(tiles[start : start + 4] for start in range(0, 16, 4)))
start = time.process_time()
solution = slidingpuzzle.search(board).solution
print(len(solution), time.process_time() - start)
"""


class Case(NamedTuple):
    name: str
    board: Board
    optimal: int | None = None


def read_cases(path: str) -> list[Case]:
    cases = []
    with open(path, newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            tiles = [int(word) for word in row["tiles"].split()]
            side = math.isqrt(len(tiles))
            board = Board(tiles[start : start + side] for start in range(0, len(tiles), side))
            cases.append(Case(row["id"], board, int(row.get("optimal") or 0) or None))
    return cases


def seeded_cases(shape: str, count: int) -> list[Case]:
    dice = random.Random(0)
    cases = []
    for seed in range(count):
        if shape == "mixed":
            # Evenly spread in their logarithm, the sides give many small and thin boards.
            sides = [int(2 * 16.5 ** dice.random()) for _ in range(2)] if seed else [32, 32]
        else:
            sides = [int(side) for side in shape.split("x")]
        cases.append(Case(str(seed), Board.random(*sides, seed=seed)))
    return cases


def check_replay(board: Board, tiles: list[int]) -> None:
    start = board
    for tile in tiles:
        board = board.move(tile)
    if not board.is_solved:
        raise SystemExit(f"The solution of {start!r} does not reach the goal.")


def report_lengths(cases: list[Case], optimal: bool, effort: int) -> tuple[int, float]:
    """Gives the moves and the seconds, in all."""
    lengths, times = [], []
    for case in cases:
        tiles, seconds = timed(solve, case.board, optimal=optimal, effort=effort)
        check_replay(case.board, tiles)
        lengths.append(len(tiles))
        times.append(seconds)
    bound = mean(manhattan_distance(case.board.rows) for case in cases)
    print(f"{len(cases)} boards replay to the goal: {sum(lengths)} moves, at most {max(lengths)}")
    print(f"mean {mean(lengths):.2f} moves, {mean(lengths) / bound:.3f} × Manhattan ({bound:.1f})")
    print(f"CPU: {sum(times):.2f} s in all, mean {mean(times):.3f} s, worst {max(times):.3f} s")
    if all(case.optimal for case in cases):
        hits = sum(length == case.optimal for length, case in zip(lengths, cases, strict=True))
        print(
            f"shortest: {hits} of them; the shortest mean is {mean(c.optimal for c in cases):.2f}"
        )
    return sum(lengths), sum(times)


def report_hints(cases: list[Case]) -> None:
    """Follow the hints on each board, in slices as a widget does."""
    firsts, later, slices = [], [], []
    for case in cases:
        board, assistant = case.board, Assistant(Board)
        while not board.is_solved:
            assistant.start("hint", board)
            advice, spent = None, 0.0
            while not advice:
                advice, seconds = timed(assistant.advice, SLICE_SECONDS)
                slices.append(seconds)
                spent += seconds
            (firsts if board is case.board else later).append(spent)
            board = board.move(advice.move)
    print(f"first hint: mean {mean(firsts):.2f} s, worst {max(firsts):.2f} s")
    print(f"later hints: worst {1000 * max(later):.2f} ms; longest slice {max(slices):.2f} s")


def report_against_peer(cases: list[Case], python: str) -> None:
    for case in cases:
        length, peer_seconds = output_of(python, PEER, *(t for row in case.board.rows for t in row))
        tiles, seconds = timed(solve, case.board)
        ratio = float(peer_seconds) / seconds
        print(
            f"board {case.name}: {len(tiles)} moves in {1000 * seconds:.2f} ms; slidingpuzzle "
            f"{length} in {float(peer_seconds):.1f} s; {ratio:,.0f} × as fast"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--csv", help="a file of boards")
    source.add_argument("--random", metavar="SHAPE", help="such as 9x9, or mixed")
    source.add_argument("--start", action="store_true", help="first calls and memory (not Windows)")
    parser.add_argument("--count", type=int, default=30, help="how many random boards")
    parser.add_argument("--ids", nargs="+", help="only these boards")
    parser.add_argument("--optimal", action="store_true", help="pass optimal=True")
    parser.add_argument("--effort", type=int, default=1)
    parser.add_argument("--row-by-row", action="store_true", help="measure row_by_row too")
    parser.add_argument("--plain", action="store_true", help="solve them without numba too")
    parser.add_argument("--hints", action="store_true", help="time only hints, without numba")
    parser.add_argument("--peer", metavar="PYTHON", help="4×4: race the slidingpuzzle it has")
    options = parser.parse_args()
    if options.start:
        for side in (4, 9):
            report_start(f"solve(Board.random({side}, seed=0))")
        report_start("solve(Board.random(4, seed=0)); solve(Board.random(9, seed=0))")
        return
    cases = read_cases(options.csv) if options.csv else seeded_cases(options.random, options.count)
    cases = [case for case in cases if not options.ids or case.name in options.ids]
    if options.hints:
        with without_numba():
            return report_hints(cases)
    for name in ("shortest", "beam"):
        run(tables_of(name))
    moves, seconds = report_lengths(cases, options.optimal, options.effort)
    if options.plain:
        print("Without numba:")
        with without_numba():
            plain_moves, plain_seconds = report_lengths(cases, options.optimal, options.effort)
        print(f"{plain_moves / moves:.3f} × the moves, in {plain_seconds / seconds:.2f} × the time")
    if options.row_by_row:
        print(f"row by row: mean {mean(len(row_by_row(case.board.rows)) for case in cases):.1f}")
    if options.peer:
        report_against_peer(cases, options.peer)


if __name__ == "__main__":
    main()
