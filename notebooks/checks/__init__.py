"""The one list of the lessons. The notebooks and the manual's tables are tested against it."""

from puzzlecheck.course import Lesson

from .drawing import draw_variable

__all__ = ["FIRST_PAGE", "PARTS", "draw_variable"]

FIRST_PAGE = "00_play"
PARTS = {
    "Before you start": [
        Lesson("00b_notebooks", "Surviving a notebook", "Why does right code not work?"),
    ],
    "The course (the picture puzzle)": [
        Lesson("01_boards", "Boards", "How does a program hold a board?"),
        Lesson("02_cutting_images", "Cutting images", "How does a picture become tiles?"),
        Lesson("03_clicks_and_moves", "Clicks and moves", "How does a click become a move?"),
        Lesson("04_scrambling", "Scrambling", "Why not simply shuffle the tiles?"),
    ],
    "The course (Fifteen)": [
        Lesson("05_solvability", "Solvability", "Which boards can never be solved?"),
        Lesson("06_game_of_fifteen", "The Game of Fifteen", "How do four functions make a game?"),
    ],
    "The course (2048)": [
        Lesson("07_traversal_tables", "Traversal tables", "Can one loop serve four directions?"),
        Lesson("08_one_dimensional_merge", "The one-dimensional merge", "What happens to a line?"),
        Lesson("09_building_2048", "Building 2048", "What turns moves into a game?"),
    ],
    "Electives (programs that play)": [
        Lesson("10_shortest_solutions", "Shortest solutions", "Is there no shorter way?"),
        Lesson("11_heuristics", "Heuristics", "Can a good guess speed up a search?"),
        Lesson("11b_recursion", "Recursion", "How can a function call itself?"),
        Lesson("12_god_mode", "God mode", "How does the Solve button work?"),
        Lesson("13_playing_2048", "Playing 2048", "How do you play well against chance?"),
    ],
    "Electives (programs of your own)": [
        Lesson("14_bug_hunt", "Bug hunt", "How do you catch a program that is nearly right?"),
        Lesson("15_your_own_game", "Your own game", "What does it take to make a new game?"),
        Lesson("15b_changing_the_rules", "Changing the rules", "What else can 2048 become?"),
        Lesson("16_learning_2048", "Learning 2048", "Can a player teach itself?"),
    ],
}
