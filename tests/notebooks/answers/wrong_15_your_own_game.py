"""Each answer is a right one with a single slip, run in a cell as a learner's would be."""

from learners import run_cell

IMPORTS = """import random
from puzzlelib import Position
from puzzlelib.sliding import neighbours
"""
SWITCH = """
def my_switch_lights(rows, cell):
    after = [list(line) for line in rows]
    for row, col in [cell] + neighbours(cell, (len(rows), len(rows[0]))):
        after[row][col] = 1 - after[row][col]
    return after
"""
SOURCES = {
    "scoreboard": """
class my_scoreboard:
    def __init__(self):
        self.score = 0
        self.best = 0

    def add(self, points):
        self.score = self.score + points
        self.best = max(self.best, self.score)

    def restart(self):
        self.score = 0  # again
""",
    "switch_lights": SWITCH,
    "lights_out": SWITCH
    + """
class my_lights_out(Position):
    moved_by = "cell"

    def move(self, cell):
        return my_lights_out(my_switch_lights(self.rows, cell))

    @property
    def is_won(self):
        for row in self.rows:
            if 1 in row:
                return False
        return True

    @classmethod
    def random(cls, height=5, width=5, seed=None):
        dice = random.Random(seed)
        lights = cls([[0] * width] * height)
        while lights.is_won:
            for _ in range(10):
                lights = lights.move((dice.randrange(height), dice.randrange(width)))
        return lights
""",
}


def written(name, old="", new=""):
    assert old in SOURCES[name]
    return run_cell(IMPORTS + SOURCES[name].replace(old, new, 1))[f"my_{name}"]


CELLS = "[cell] + neighbours(cell, (len(rows), len(rows[0])))"
AROUND = "[(r, c) for r in range(len(rows)) for c in range(len(rows[0])) if {}]"
CORNERS = AROUND.format("abs(r - cell[0]) < 2 and abs(c - cell[1]) < 2")
WRAPPED = f"{CELLS} + [(-1, cell[1])] * (cell[0] == 0)"
CLICK = "lights.move((dice.randrange(height), dice.randrange(width)))"
COINS = "cls([[dice.randrange(2) for _ in range(width)] for _ in range(height)])"
SLIPS = [
    ("scoreboard", "missing method", "__init__", "_init_"),
    ("scoreboard", "missing method", "    def restart(self):\n    ", "def restart(self):\n"),
    ("scoreboard", "forgot self", "__init__(self)", "__init__()"),
    ("scoreboard", "forgot self", "add(self, points)", "add(points)"),
    ("scoreboard", "wrong parameters", "__init__(self)", "__init__(self, score, best)"),
    ("scoreboard", "TypeError", "self.best = 0", "self.best = 0; return self"),
    ("scoreboard", "missing attribute", "self.best = 0", "best = 0"),
    ("scoreboard", "attribute without self", "self.score + points", "score + points"),
    ("scoreboard", "wrong score", "self.score = 0  # again", "score = 0"),
    ("scoreboard", "wrong score", "self.score + points", "points"),
    ("scoreboard", "wrong best", "max(self.best, self.score)", "max(self.best, points)"),
    ("scoreboard", "wrong best", "max(self.best, self.score)", "self.score"),
    ("scoreboard", "wrong best", "self.score = 0  # again", "self.__init__()"),
    ("scoreboard", "wrong decorator", "    def restart", "    @property\n    def restart"),
    ("switch_lights", "forgot the clicked light", "[cell] + ", ""),
    ("switch_lights", "only the clicked light", CELLS, "[cell]"),
    ("switch_lights", "switched the corners", CELLS, CORNERS),
    ("switch_lights", "wrapped round", CELLS, WRAPPED),
    ("switch_lights", "never switched off", "1 - after[row][col]", "1"),
    ("switch_lights", "not whole numbers", "1 - after[row][col]", "not after[row][col]"),
    ("switch_lights", "changed the argument", "[list(line) for line in rows]", "list(rows)"),
    ("lights_out", "wrong parent", "(Position)", ""),
    ("lights_out", "not an object of the class", "return my_lights_out(", "return ("),
    ("lights_out", "not an object of the class", "return my_lights_out(", "return Position("),
    ("lights_out", "attribute without self", "(self.rows, cell)", "(rows, cell)"),
    ("lights_out", "TypeError", "[list(line) for line in rows]", "rows"),
    ("lights_out", "forgot the clicked light", "[cell] + ", ""),
    ("lights_out", "missing @property", "    @property\n", ""),
    ("lights_out", "not a method", "    @classmethod", "    is_won = False\n    @classmethod"),
    ("lights_out", "wrong answer", "        return True", "            return True"),
    ("lights_out", "missing @classmethod", "    @classmethod\n", ""),
    ("lights_out", "forgot cls", "random(cls, ", "random("),
    ("lights_out", "wrong parameters", "height=5, width=5", "height, width"),
    ("lights_out", "dealt a won game", "while lights.is_won", "if True"),
    ("lights_out", "cannot be solved", CLICK, COINS),
    ("lights_out", "wrong shape", "[[0] * width] * height", "[[0] * 9] * 9"),
    ("lights_out", "not a light", "return lights", "return cls([[2] * width] * height)"),
    ("lights_out", "ignored the seed", "random.Random(seed)", "random"),
    ("lights_out", "the same game again", "random.Random(seed)", "random.Random(1)"),
    ("lights_out", "too few clicks", "range(10)", "range(1)"),
    ("lights_out", "part of the board", "randrange(width)", "randrange(min(height, width))"),
    ("lights_out", "wrong setting", '"cell"', '"tile"'),
]

WRONG = [(name, label, written(name, old, new)) for name, label, old, new in SLIPS]
WITH_A_MEMORY = """
class my_scoreboard:
    def __init__(self):
        self.games = [0]

    def add(self, points):
        self.games[-1] += points

    def restart(self):
        self.games.append(0)

    score = property(lambda self: self.games[-1])
    best = property(lambda self: max(self.games))
"""
RIGHT = [(name, written(name)) for name in SOURCES] + [
    ("scoreboard", run_cell(WITH_A_MEMORY)["my_scoreboard"]),
    ("scoreboard", written("scoreboard", "self.score = 0  # again", "self.score = 0; return self")),
    ("lights_out", written("lights_out", "return my_lights_out(", "return type(self)(")),
    ("lights_out", written("lights_out", '    moved_by = "cell"\n', "")),
]
