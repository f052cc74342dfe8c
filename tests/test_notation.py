import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelib import Board, Grid

ROWS = [[1, 2, 3], [4, 5, 6], [7, 0, 8]]
LINES = "1 2 3\n4 5 6\n7 0 8\n"
CSV = LINES.replace(" ", ",")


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
        "[1, 2, 3]\n[4, 5, 6]\n[7, 0, 8]",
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
    ],
)
def test_empty_rows_and_columns_of_2048_are_kept(text, rows):
    assert Grid.parse(text) == Grid(rows)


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
        ("1 2 3/4 5 6/7 8 9", "no blank"),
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
@given(st.text("0123 \t\n,;|/[]()_.-x#\"'e=", max_size=30) | st.text() | st.binary())
def test_any_text_gives_a_position_or_our_own_error(text):
    for kind in (Board, Grid):
        try:
            state = kind.parse(text)
        except ValueError as error:
            assert type(error) is ValueError
            assert str(error).endswith((".", "_")), "one of our sentences, not Python's"
        else:
            assert kind.parse(str(state)) == state
