import contextlib
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelib import Board, Grid
from puzzlelib._support import notation

ROWS = [[1, 2, 3], [4, 5, 6], [7, 0, 8]]
LINES = "1 2 3\n4 5 6\n7 0 8\n"
CSV = LINES.replace(" ", ",")
BOX = """\
┌───┬───┬───┐
│ 1 │ 2 │ 3 │
├───┼───┼───┤
│ 4 │ 5 │ 6 │
├───┼───┼───┤
│ 7 │   │ 8 │
└───┴───┴───┘"""
# As pandas 3.1 writes them: to_csv, print and to_markdown.
FRAMES = [
    ",0,1,2\n0,1,2,3\n1,4,5,6\n2,7,0,8\n",
    ";0;1;2\n0;1;2,0;3\n1;4;5,0;6\n2;7;;8\n",
    "row,0,1,2\n0,1,2,3\n1,4,5,6\n2,7,0,8\n",
    ",a,b,c\n0,1,2,3\n1,4,5,6\n2,7,0,8\n",
    ",A,B,C\nrow0,1,2,3\nrow1,4,5,6\nrow2,7,0,8\n",
    "   0  1  2\n0  1  2  3\n1  4  5  6\n2  7  0  8",
    "   0    1  2\n0  1  2.0  3\n1  4  5.0  6\n2  7  NaN  8",
    "   a  b  c\n0  1  2  3\n1  4  5  6\n2  7  0  8",
    "   1  2  3\n1  1  2  3\n2  4  5  6\n3  7  0  8",
    "   0  1  2\n2  1  2  3\n1  4  5  6\n0  7  0  8",
    "     0  1  2\nrow         \n0    1  2  3\n1    4  5  6\n2    7  0  8",
    "|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 |   1 |   2 |   3 |\n"
    "|  1 |   4 |   5 |   6 |\n|  2 |   7 |   0 |   8 |",
]


@pytest.mark.parametrize(
    "text",
    [
        *(LINES.replace(" ", mark) for mark in ("\t", ",", ", ", ";", "|", " | ", "\xa0", "   ")),
        *(LINES.replace("\n", end) for end in ("\r\n", "\r", "/", " / ", ";", ";\n", "\n\n", "|")),
        *(LINES.replace("0", blank) for blank in "_.-xX–"),
        *(LINES.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        *(CSV.replace("0", "").replace(",", mark) for mark in ",;\t|"),
        *(
            f"{title}\n{LINES}"
            for title in ("My puzzle", "Puzzle 3", "# 1 2 3", "3x3", "Week 2 (1/2/2026)", "[easy]")
        ),
        f"Énigme\n{LINES}".encode("cp1252"),
        "\ufeff" + LINES,
        "3\n 1  2  3\n 4  5  6\n 7  0  8\n",
        "3\n1 2 3 4 5 6 7 0 8",
        "1 2 3 4 5 6 7 0 8",
        "1,2,3,4,5,6,7,,8",
        "1;2;3;4;5;6;7;0;8",
        "1,2,3;4,5,6;7,0,8",
        "1;2;3/4;5;6/7;0;8",
        "1\n2\n3\n4\n5\n6\n7\n0\n8",
        "'1 2 3/4 5 6/7 _ 8'",
        '"1","2","3"\n"4","5","6"\n"7","","8"',
        '"1 2 3"\n"4 5 6"\n"7 0 8"',
        "1.0 2.0 3.0/4.0 5.0 6.0/7.0 0.0 8.0",
        "1,0;2,0;3,0\n4,0;5,0;6,0\n7,0;0,0;8,0",
        "\n".join(" ".join(f"{tile:.18e}" for tile in row) for row in ROWS),
        "sep=;\n" + CSV.replace(",", ";"),
        "Title,,,\n,,,\n,1,2,3\n,4,5,6\n,7,0,8\n,,,\n",
        "a,b,c\n" + CSV,
        CSV.replace("\n", ",\n"),
        "\t1 2 3\n\t4 5 6\n\t7 0 8  # nearly there",
        "| 1 | 2 | 3 |\n|---|---|---|\n| 4 | 5 | 6 |\n| 7 |   | 8 |",
        str(ROWS),
        str(tuple(map(tuple, ROWS))),
        str(np.array(ROWS)),
        str(np.array(ROWS, dtype=float)),
        repr(np.array(ROWS, dtype=np.uint8)),
        str([list(row) for row in np.array(ROWS)]),
        "board = [\n    [1, 2, 3],  # top\n    [4, 5, 6],\n    [7, None, 8],\n]",
        "Board([[1, 2, 3], [4, 5, 6], [7, 0, 8]])",
        "[1, 2, 3, 4, 5, 6, 7, 0, 8]",
        "[1 2 3; 4 5 6; 7 0 8]",
        "```text\n1 2 3\n4 5 6\n7 0 8\n```",
        "Game 3 of 10, move 7\n1 2 3\n4 5 6\n7 0 8",
        "1 2 3#top row\n4 5 6\n7 0 8#9",
        "1\t2\t3\t# top row\n4\t5\t6\n7\t0\t8",
        "[[1, 2, 3], [4, 5, 6], [7, 0, 8]]#nearly",
        "[1, 2, 3]\n[4, 5, 6]\n[7, 0, 8]",
        "123456708",
        *(f"123{mark}456{mark}7_8" for mark in "\n/ "),
        "3x3\n123\n456\n7x8",
        "1 2 3/4 5 6/7 ' ' 8",
        '[[1, 2, 3], [4, 5, 6], [7, " ", 8]]',
        str(np.array([["1", "2", "3"], ["4", "5", "6"], ["7", " ", "8"]])),
        "3 3\n" + LINES,
        "3,3\n" + CSV,
        "3 3\n1 2 3 4 5 6 7 0 8",
        "3x3:1,2,3,4,5,6,7,0,8",
        BOX,
        BOX.translate(str.maketrans("┌─┬┐│├┼┤└┴┘", "╔═╦╗║╠╬╣╚╩╝")),
        BOX.replace("│\n├", "│\n│   │   │   │\n├"),
        "My puzzle\n╭───────╮\n│ 1 2 3 │\n│ 4 5 6 │\n│ 7 _ 8 │\n╰───────╯",
        *FRAMES,
    ],
)
def test_every_spelling_gives_the_same_position(text):
    assert Board.parse(text) == Board(ROWS)
    assert Grid.parse(text) == Grid(ROWS)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("2,,,\n,,,\n,,2,\n,,,\n", [[2, 0, 0, 0], [0] * 4, [0, 0, 2, 0], [0] * 4]),
        ("\t\t\n\t2\t\n\t\t\n", [[0, 0, 0], [0, 2, 0], [0, 0, 0]]),
        ("2\t\t\n\t\t\n4\t\t\n", [[2, 0, 0], [0, 0, 0], [4, 0, 0]]),
        ("2,0,\n0,4,\n,,\n", [[2, 0], [0, 4]]),
        ("2,,\n,,4\n", [[2, 0, 0], [0, 0, 4]]),
        ("- - -\n- 2 -\n- - -", [[0, 0, 0], [0, 2, 0], [0, 0, 0]]),
        ("2 128\n4 256", [[2, 128], [4, 256]]),
        ("2\t4\t\n\t2\t2\n4\t\t8", [[2, 4, 0], [0, 2, 2], [4, 0, 8]]),
        ("4\t\t\n2\t4\t\n4\t2\t", [[4, 0, 0], [2, 4, 0], [4, 2, 0]]),
        ("┌─┬─┬─┐\n│2│ │ │\n├─┼─┼─┤\n│ │ │ │\n└─┴─┴─┘", [[2, 0, 0], [0, 0, 0]]),
        (",col0,col1,col2\n0,,,\n1,,2.0,\n2,,,\n", [[0, 0, 0], [0, 2, 0], [0, 0, 0]]),
    ],
)
def test_empty_rows_and_columns_of_2048_are_kept(text, rows):
    assert Grid.parse(text) == Grid(rows)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        (",0,1\n0,2,0\n1,0,4", "2 0/0 4"),
        (",a,b\n0,2,0\n1,0,4", "2 0/0 4"),
        (",0.0,1.0\n0.0,2.0,0.0\n1.0,0.0,4.0", "2 0/0 4"),
        (",10,20\n0,2,0\n1,0,4", "2 0/0 4"),
        ("0,1,2\n0,0,0\n0,2,0\n0,0,0\n", "0 0 0/0 2 0/0 0 0"),
        ("0,0,0,0\n1,0,2,0\n2,0,0,0\n", "0 0 0/0 2 0/0 0 0"),
        ("0 1 2\n1 1 0\n2 0 3", "0 1 2/1 1 0/2 0 3"),
        (". 1 2\n1 . .\n2 . .", "0 1 2/1 0 0/2 0 0"),
        ("2 2\n2 .\n. 4", "2 2/2 0/0 4"),
        ("1 2 3\n. . .\n. 2 .", "1 2 3/0 0 0/0 2 0"),
        ("1 2/2 0/0 4", "1 2/2 0/0 4"),
        ("x20\n020\n004", "0 2 0/0 2 0/0 0 4"),
        ("16\n32\n64\n16", "16 32/64 16"),
        ("2048 2048 2048 2048", "2048 2048/2048 2048"),
    ],
)
def test_labels_and_sizes_are_told_from_the_tiles_of_a_grid(text, clean):
    assert Grid.parse(text) == Grid([map(int, row.split()) for row in clean.split("/")])


@pytest.mark.parametrize(
    "text",
    [
        *(f"3 2 1/4 {blank} 5" for blank in ("*", "-1", "6", "6.0", '" "')),
        *(f"{size}\n3 2 1\n4 0 5" for size in ("2 3", "3 2", "0 1 2")),
        "3x2:3,2,1,4,0,5",
        "[[3, 2, 1], [4, -1, 5]]",
        "2 3\n321\n4*5",
        "2x3\n321\n465",
        "0,3,2,1\n1,4,0,5",
    ],
)
def test_the_spellings_of_a_board_that_is_not_square(text):
    assert Board.parse(text).rows == ((3, 2, 1), (4, 0, 5))


def test_only_the_tiles_tell_a_size_from_a_row_of_two():
    assert Board.parse("3 2\n1 4\n5 2\n3 0").rows == ((1, 4), (5, 2), (3, 0))
    assert Board.parse("3 2\n1 4\n5 6\n7 0").rows == ((3, 2), (1, 4), (5, 6), (7, 0))


def test_whole_floats_are_tiles_and_other_floats_are_not():
    assert repr(Grid(np.zeros((2, 2))).rows) == "((0, 0), (0, 0))"
    assert Board(np.array(ROWS, np.float32)) == Board(ROWS)
    for tile in (2.5, -2.0, np.nan, np.inf, True, np.True_):
        with pytest.raises(ValueError, match="cannot be a tile"):
            Grid([[tile, 0], [0, 0]])


def test_a_board_in_the_middle_of_a_spreadsheet():
    assert Board.parse("Title,,,\n,,,\n,1,2,3\n,4,5,6\n,7,,8\n,,,\n") == Board(ROWS)


def test_a_wrapped_numpy_array():
    board = Board.random(30, seed=1)
    assert (
        Board.parse(repr(np.array(board.rows))) == Board.parse(str(np.array(board.rows))) == board
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3/4 5/6 7 0", "Row 2 has 2 cells"),
        ("1 2\n3 4 5\n6 7 0", "Row 1 has 2 cells"),
        ("1 2 3/4 5 5/7 8 0", "Tile 5 appears twice, in row 2, and tile 6 is missing"),
        ("1 2 3/4 5 6/7 8 10", "no blank"),
        ("1 2 3/4 5 5/7 8 9", "Tile 5 appears twice"),
        ("0 1 2\n1 3 4", "Tile 1 appears twice"),
        ("0 1/2 -1", "Row 2 holds '-1', a negative"),
        ("123450", "2 rows of 3 or 3 rows of 2"),
        ("2 3\n1 2 3 4 5 0", "2 rows of 3 or 3 rows of 2"),
        ("3 4\n1 2 5\n6 7 0", "either too short or the size, 3×4, but 2 rows of 3 follow"),
        ("3x2:1,2,3,0", "2 rows of 3, but 4 cells follow"),
        ("1234567891011121314150", "one tile, or 22 cells run together"),
        ("1 2 3/4 5 6/7 18 0", "Tile 18 in row 3 is too large, and tile 8 is missing"),
        ("1 0 3/4 5 6/7 8 _", "two blanks, in rows 1 and 3"),
        ("1 2/3.5 0", r"Row 2 holds '3.5', a fraction"),
        ("1 2\n1/2 0", "Row 2 holds '1/2', a fraction"),
        ("1 -2/3 0", "Row 1 holds '-2', a negative"),
        ("1 2 e\n4 5 6\n7 8 0", "Row 1 holds 'e'"),
        ("1 2 three\n4 5 6\n7 8 0", "Row 1 holds 'three'"),
        ("1,#N/A\n3,0", "Row 1 holds '#N/A'"),
        ("1 2 3 4 0", "square number of cells"),
        ("4\n" + LINES, "single number 4"),
        ("[[1, 2], [3, 0]", "brackets"),
        ("[[1, 2], 5, [3, 0]]", "'5' is outside"),
        ("hello", "'hello', which is not a number"),
        ("  \n# nothing", "no tiles"),
        ("1 " * 40_000, "64 KB"),
        ("0 " * 33**2, "the limit is 32"),
        (ROWS, r"Board\(rows\)"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_board_is_explained(text, message):
    with pytest.raises(ValueError, match=message):
        Board.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1.024;2\n0;0", "thousands separator"),
        ("2,4,\n4,2,", "Write 0"),
        ("2 2\n2 0\n0 4", "size of a 2×2 grid, or tiles of a 3×2 grid"),
        ("0,1\n2,0\n0,4", "labels of a 2×2 grid, or tiles of a 3×2 grid"),
        (",1,2\n1,,3\n2,1,", "labels of a 2×2 grid, or tiles of a 3×3 grid"),
        ("1,2\n2,0\n0,4", "labels of a 2×2 grid, or tiles of a 3×2 grid"),
        ("1 2 3 4\n2 . . 2\n. . 4 .", "labels of a 2×4 grid, or tiles of a 3×4 grid"),
        ("1 2 3\n2 . .\n. . 4\n. . .", "labels of a 3×3 grid, or tiles of a 4×3 grid"),
        ("1,2,3\n3,0,0\n0,5,0\n0,0,8", "labels of a 3×3 grid, or tiles of a 4×3 grid"),
        ("10,20,30\n2,0,0\n0,0,4\n0,0,0", "first row could be the labels of a 3×3"),
        ("3,2,0,0\n2,0,0,4\n1,0,0,0", "first column could be the labels of a 3×3"),
        ("5,2,0\n6,0,4", "first column could be the labels of a 2×2"),
        ("2,###\n0,4", "Row 1 holds '###'"),
        ("2048", "one tile, or 4 cells"),
        ("0002\n0000\n0004\n0000", "one tile, or 4 cells"),
        ("128\n256\n512", "not 3"),
        ("2.0 4.0 0.0", "not 3"),
        ("2 -1/0 4", "a negative"),
        ("#DIV/0!,0,4\n2,2,2\n0,0,0", "Row 1 holds '#DIV/0!'"),
        ("#N/A 0 4\n2 2 2\n0 0 0", "Row 1 holds '#N/A'"),
        ("about 2,0\n2,2\n0,0", "Row 1 holds 'about'"),
        ("2 0/0 " + "9" * 5000, "too long"),
    ],
    ids=lambda value: value[:12],
)
def test_an_ambiguous_grid_is_not_guessed(text, message):
    with pytest.raises(ValueError, match=message):
        Grid.parse(text)


@settings(max_examples=1500)
@given(st.text("0123 \t\n,;|/[]()_.-x#\"'e=*│─:", max_size=30) | st.text() | st.binary())
def test_any_text_gives_a_position_or_our_own_error(text):
    for kind in (Board, Grid):
        try:
            state = kind.parse(text)
        except ValueError as error:
            assert type(error) is ValueError
            assert str(error).endswith((".", "_")), "one of our sentences, not Python's"
        else:
            assert eval(repr(state)) == state
            if kind is Board or len(set(state.shape)) == 1:
                assert kind.parse(str(state)) == state


def read_or_refuse(text):
    with contextlib.suppress(ValueError):
        Grid.parse(text)


@pytest.mark.parametrize("piece", ["1\n", "1,2\n", "title\n", ",\n", "[1]", "│ │\n─\n", "' ' "])
def test_twice_the_text_takes_twice_the_steps(piece):
    def steps(count):
        events = []
        sys.setprofile(lambda frame, event, function: events.append(event))
        try:
            read_or_refuse(piece * count + "1")
        finally:
            sys.setprofile(None)
        return len(events)

    steps(200)  # the first run compiles patterns
    assert steps(400) <= 2.1 * steps(200)


@pytest.mark.parametrize(
    "text",
    [lambda n: " " * n + "1", lambda n: "1 =" + " " * n + "1", lambda n: "1\n" * (n // 8)],
    ids=["spaces", "a name and spaces", "lines"],
)
def test_work_that_no_step_counts_is_linear_too(text, monkeypatch):
    """Inside a pattern or a built-in, quadratic work on this much would pass any time limit."""
    monkeypatch.setattr(notation.lines, "MAX_TEXT_BYTES", 10**6)
    with pytest.raises(ValueError, match=r"square number|not a number"):
        Grid.parse(text(480_000))
