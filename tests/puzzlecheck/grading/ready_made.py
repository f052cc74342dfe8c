"""For each exercise that the library can do, an expression that has it do so."""

IMPORTS = """
from puzzlelib import Board, Game, Grid, game2048, picture, sliding, solvers
"""

READY_MADE = {
    "count_empty_cells": "len(Grid(rows).empty_cells)",
    "cut": "picture.cut(image, shape)",
    "compose": "picture.compose(tiles, board)",
    "clicked_cell": "picture.cell_at(x=x, y=y, size=size, shape=shape)",
    "neighbours": "sliding.neighbours(cell, shape)",
    "after_click": "Board(rows).move(Board(rows)[cell])",
    "after_push": "Board(rows).push(Board(rows)[cell])",
    "random_step": "Board(rows).scramble(1, seed=1).rows",
    "random_walk": "Board(rows).scramble(steps, seed=seed).rows",
    "count_inversions": "sliding.count_inversions(rows)",
    "is_solvable": "Board(rows).is_solvable",
    "init": "Board.descending(d).rows",
    "draw": "str(Board(rows))",
    "move": "Board(rows).move(tile)",
    "won": "Board(rows).is_solved",
    "traversal": "game2048.traversal(direction, shape)",
    "merge_line": "game2048.merge_line(line)",
    "one_pass": "game2048.merge_line(line)",
    "swipe": "Grid(rows).move(direction), Grid(rows).points(direction)",
    "free_cells": "Grid(rows).empty_cells",
    "is_game_over": "Game(Grid(rows)).is_over",
    "take_turn": "Game(Grid(rows)).move(direction)",
    "one_move_away": "[after for _, after in solvers.next_positions(rows)]",
    "distance_table": "{start: len(solvers.breadth_first(start, start))}",
    "walk_downhill": "solvers.solve(Board(rows), optimal=True)",
    "breadth_first": "solvers.breadth_first(start, goal)",
    "misplaced_tiles": "solvers.misplaced_tiles(rows)",
    "manhattan_distance": "solvers.manhattan_distance(rows)",
    "a_star": "solvers.a_star(start, goal, estimate)",
    "sharper_estimate": "len(solvers.solve(Board(rows), optimal=True))",
    "solvable_within": "len(solvers.breadth_first(rows, goal)) <= limit",
    "ida_star": "solvers.a_star(start, goal, estimate)",
    "pattern_table": "{goal: len(solvers.breadth_first(goal, goal))}",
    "fetch_tile": "solvers.row_by_row(rows)",
    "expected_worth": "solvers.expectimax(grid, 1, evaluate)",
    "strong_player": "solvers.best_move(grid)",
}
