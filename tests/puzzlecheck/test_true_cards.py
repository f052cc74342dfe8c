"""A card claims no more than was seen, and the trace tells the same story."""

import dataclasses
import textwrap
import warnings

import pytest
from learners import answer, run_cell

from puzzlecheck.checking import check
from puzzlecheck.notebooks import read_notebook
from puzzlecheck.spec import DECLARED
from puzzlecheck.tracing import trace
from puzzlelib.exercises import Exercise, declare


def written(name, source):
    return answer(name, textwrap.dedent(source).lstrip("\n"))


def card(name, source):
    return Exercise(name).check(written(name, source))


def declare_largest(cases):
    source = (
        f"@declare(task='The largest.', cases={cases})\ndef my_largest(line):\n    return max(line)"
    )
    run_cell(source, {"__name__": "__main__", "declare": declare})


def test_an_edit_that_passes_the_cases_and_is_still_wrong_is_not_said_to_pass():
    declare_largest([([2, 4],), ([8, 2, 4],), ([2, 16, 4],)])
    source = """
        def my_largest(line):
            if line[0] < line[1]:
                return line[0]
            return line[1]
    """
    assert "your function pass" not in card("largest", source).message
    assert card("largest", source.replace("<", ">")).passed  # a derived input costs no mark


def test_one_of_several_bugs_is_found_by_what_it_mends():
    @declare(task="Count the digits.", cases=[(n,) for n in (7, 12, 45, 60, 99, 250, 123456789)])
    def my_digits(n):
        return len(str(n))

    source = """
        def my_digits(n):
            if n < 10:
                return 1
            if n < 100:
                return 1
            return 3
    """
    assert (
        "A change at line 5 mends this input. Others still fail." in card("digits", source).message
    )


def test_a_line_that_the_starter_gave_is_not_blamed():
    cells = read_notebook(DECLARED["when_empty"].lesson)["cells"]
    (starter,) = [cell["source"] for cell in cells if "def my_when_empty(" in cell["source"]]
    source = starter.replace("...", "line[left] = line[right]")
    assert "line[left] = line[right]" in source.split("\n")[card("when_empty", source).line - 1]


def test_a_teacher_is_told_when_a_wrong_edit_of_the_solution_passes():
    with pytest.warns(UserWarning, match=r"change at line 3.*wrong for my_largest\("):
        declare_largest([([2, 4],), ([2, 8, 4],)])
    with warnings.catch_warnings(action="error"):
        declare_largest([([2, 4],), ([8, 2, 4],), ([2, 16, 4],)])


def test_a_pattern_that_fresh_inputs_do_not_bear_out_is_not_shown():
    cases = [(n,) for n in range(1, 21)]

    @declare(task="Triple it.", cases=cases)
    def my_triple(n):
        return 3 * n

    real = "def my_triple(n):\n    return 3 * n if n % 2 else abs(hash(n)) + 100"
    lucky = "def my_triple(n):\n    return {m: 3 * m for m in range(1, 21, 2)}.get(n, 1)"
    assert "is odd" not in card("triple", lucky).message
    DECLARED["triple"].cases = lambda dice: [(n,) for n in dice.sample(range(1000), 50)]
    assert "is odd" in card("triple", real).message


def test_a_function_without_my_is_named():
    source = "def slide_line(line):\n    return sorted(line)\ndef my_slide_line(line):\n    ..."
    message = card("slide_line", source).message
    assert "called `slide_line`, but the answer has to be called `my_slide_line`" in message
    assert "There is a function" not in card("swipe", "def my_swipe(rows, direction): ...").message


def test_a_search_that_ends_too_soon_is_not_blamed_on_its_last_line(monkeypatch):
    monkeypatch.setattr("puzzlecheck.diagnosis.BUDGET", 100_000)
    source = """
        def my_fetch_tile(rows, tile):
            row, col = divmod(tile - 1, len(rows[0]))
            waiting, seen = [(rows, [])], set()
            for now, moves in waiting:
                if now[row][col] == tile:
                    return moves
                for moved, after in next_positions(now):
                    if sum(after, ()).index(tile) not in seen:
                        seen.add(sum(after, ()).index(tile))
                        waiting.append((after, moves + [moved]))
    """
    assert "no `return`" not in card("fetch_tile", source).message


def test_a_player_that_is_only_slow_is_not_asked_about_an_endless_loop():
    source = """
        def my_strong_player(grid):
            return max(grid.legal_moves, key=lambda way: expectimax(grid.move(way), 6, room))
    """
    hasty = dataclasses.replace(DECLARED["strong_player"], seconds=0.05)
    message = check(hasty, written("strong_player", source), seed=0).message
    assert ("less work" in message, "never ends" in message) == (True, False)


def test_a_for_loop_that_feeds_itself_is_not_called_slow():
    source = """
        def my_slide_line(line):
            tiles = [0, *line]
            for tile in tiles:
                tiles.append(tile)
    """
    hasty = dataclasses.replace(DECLARED["slide_line"], seconds=0.05)
    message = check(hasty, written("slide_line", source), seed=0).message
    assert ("less work" in message, "reach the new items" in message) == (False, True)


def test_a_choice_that_was_never_worked_out_is_given_no_value():
    source = """
        def my_cell_of_index(index, width):
            return [index][width] == (1 or 2)
    """
    assert "is worked out first" not in card("cell_of_index", source).message


def test_an_empty_list_is_not_said_to_copy_anything():
    source = """
        def my_swap_cells(rows, first, second):
            new = []
            for row in rows:
                new.append(row)
            (a, b), (c, d) = first, second
            new[a][b], new[c][d] = new[c][d], new[a][b]
            return new
    """
    result = card("swap_cells", source)
    assert (result.line in (3, 4), "copies only" in result.message) == (True, False)


def test_a_list_that_is_made_afresh_is_not_called_the_very_same_each_time():
    source = """
        def my_empty_rows(height, width):
            rows = []
            for _ in range(height):
                row = []
                for _ in range(width):
                    row.append(1)
                    rows.append(row)
            return rows[::-1] + [[0], [0], [0]]
    """
    spec = dataclasses.replace(DECLARED["empty_rows"], cases=[(2, 2)])
    assert "very same" not in check(spec, written("empty_rows", source), seed=0).message


def test_a_list_with_too_many_tests_is_not_told_to_change_a_value():
    source = "def my_merge_tests():\n    return [[2, 2, 4, n] for n in [0, 2, 4, 8] * 30]"
    result = card("merge_tests", source)
    assert result.label == "too many lines"
    assert (result.line, "one more or one less" in result.message) == (None, False)


def test_a_return_in_a_loop_is_not_blamed_if_the_run_never_came_to_it():
    source = """
        def my_count_reversals(path):
            for i in range(2, len(path) - 1):
                return int(path[i] == path[i - 2])
    """
    assert "inside the loop" not in card("count_reversals", source).message


def test_a_trial_shows_the_failure_that_explains_most():
    source = """
        def my_take_turn(rows, direction, dice):
            moved, points = swipe(rows, direction)
            return spawn_tile(moved, dice), points
    """
    assert card("take_turn", source).label == "a turn for nothing"


@pytest.mark.parametrize(
    ("name", "body", "shown"),
    [
        (
            "swap_cells",
            "new = list(rows); (a, b), (c, d) = first, second\n"
            "    new[a][b], new[c][d] = new[c][d], new[a][b]\n    return new",
            "The rows in it are shared",
        ),
        ("compose", "return tiles[0]", "Expected</div><img"),
    ],
)
def test_the_trace_ends_on_the_card(name, body, shown):
    function = written(name, f"def {DECLARED[name].heading}:\n    {body}")
    last = trace(DECLARED[name], function)[-1]
    assert last.card.summary == Exercise(name).check(function).summary
    assert shown in last._repr_html_()
    assert "The right answer is" not in last.words


def test_a_verdict_on_many_calls_is_traced_on_a_short_one():
    source = Exercise("random_walk").solution().replace("Random(seed)", "Random()")
    steps = trace(DECLARED["random_walk"], written("random_walk", source))
    assert steps[-1].words.startswith("It returns")
    assert steps[-1].card.label == "ignored the seed"
