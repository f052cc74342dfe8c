"""Games that live outside the package, each pasted into a cell and played."""

from pathlib import Path

import pytest
from lab_driver import Player, expect

GAMES = Path(__file__).parents[1] / "puzzlelib" / "own_games"


@pytest.mark.parametrize("view", ["board", "buttons"])
def test_games_of_ones_own(run, page, view):
    notebook = run(
        *(path.read_text("utf-8") for path in sorted(GAMES.glob("*.py"))),
        f"lights = play(LightsOut, size=3, seed=1, view={view!r}); lights",
        f"numbers = play(Fibonacci, seed=1, view={view!r}); numbers",
        f"play(Snake([[2, 0], [0, 0]]), view={view!r})",
        f"play(TicTacToe, view={view!r})",
    )
    lights, numbers, snake = (Player(page, index) for index in range(3))
    before = lights.rows()
    lights.click_cell(1, 1)
    flipped = [[1, 1, 0], [1, 0, 0], [0, 0, 0]]
    after = [
        [a ^ b for a, b in zip(*pair, strict=True)] for pair in zip(before, flipped, strict=True)
    ]
    assert lights.rows() == after
    page.keyboard.press("ArrowUp"), page.keyboard.press("Space")
    expect(lights.stat("Steps")).to_have_text("2")
    assert lights.rows() == before

    numbers.stat("Steps").click()
    page.keyboard.type("asdw" * 3)
    expect(numbers.stat("Score")).not_to_have_text("0")
    numbers.button("Undo").click()
    expect(numbers.button("Redo")).to_be_enabled()
    assert numbers.rows() == notebook.python("numbers.game.state.rows")

    snake.stat("Steps").click()
    page.keyboard.type("dsa")
    expect(snake.message).to_contain_text("Solved in 3 steps")
    expect(snake.root.locator(".pz-title")).to_contain_text("Snake <trail>")

    tic_tac_toe = Player(page, 3)
    for row, col in [(1, 1), (2, 1), (1, 2), (2, 2), (3, 3), (2, 3)]:
        tic_tac_toe.click_cell(row, col)
    expect(tic_tac_toe.message).to_have_text("O wins")
