"""The projects as a learner might finish them: each starter, with its functions filled in."""

import ast

from puzzlelib._support.folders import lessons_folder

ANSWERS = {
    "fifteen": """
def find_tile(rows, tile):
    for row in range(len(rows)):
        for col in range(len(rows)):
            if rows[row][col] == tile:
                return row, col

def init(d):
    rows = []
    for row in range(d):
        rows.append([d * d - 1 - (row * d + col) for col in range(d)])
    if d % 2 == 0:
        rows[-1][-3] = 1
        rows[-1][-2] = 2
    return rows

def draw(rows):
    return "\\n".join(" ".join(f"{tile or '_':>2}" for tile in row) for row in rows)

def move(rows, tile):
    if not 1 <= tile < len(rows) ** 2:
        return None
    row, col = find_tile(rows, tile)
    blank_row, blank_col = find_tile(rows, 0)
    if abs(row - blank_row) + abs(col - blank_col) != 1:
        return None
    moved = [list(line) for line in rows]
    moved[blank_row][blank_col], moved[row][col] = tile, 0
    return moved

def won(rows):
    tiles = [tile for row in rows for tile in row]
    return tiles == list(range(1, len(tiles))) + [0]

def play(d):
    rows = init(d)
    while True:
        print(draw(rows))
        if won(rows):
            print("ftw!")
            return True
        try:
            tile = int(input("Tile to move: "))
        except ValueError:
            print("Type a number.")
            continue
        if tile == 0:
            return False
        moved = move(rows, tile)
        if moved is None:
            print("Illegal move.")
        else:
            rows = moved
""",
    "game_2048": """
def traversal(direction, shape):
    height, width = shape
    lines = [[(row, col) for col in range(width)] for row in range(height)]
    if direction in ["up", "down"]:
        lines = [[(row, col) for row in range(height)] for col in range(width)]
    if direction in ["right", "down"]:
        lines = [line[::-1] for line in lines]
    return lines

def merge_line(line):
    tiles = [tile for tile in line if tile != 0]
    merged, points = [], 0
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
            points += tile
        merged.append(tile)
    return merged + [0] * (len(line) - len(merged)), points

def swipe(rows, direction):
    moved = [list(row) for row in rows]
    total = 0
    for cells in traversal(direction, (len(rows), len(rows[0]))):
        line, points = merge_line([rows[row][col] for row, col in cells])
        total += points
        for (row, col), tile in zip(cells, line):
            moved[row][col] = tile
    return moved, total

def free_cells(rows):
    return [(r, c) for r, line in enumerate(rows) for c, tile in enumerate(line) if tile == 0]

def spawn_tile(rows, dice):
    row, col = dice.choice(free_cells(rows))
    spawned = [list(line) for line in rows]
    spawned[row][col] = 2 if dice.random() < 0.9 else 4
    return spawned

def is_game_over(rows):
    return all(swipe(rows, direction)[0] == rows for direction in DIRECTIONS)

def take_turn(rows, direction, dice):
    moved, points = swipe(rows, direction)
    if moved == rows:
        return None
    return spawn_tile(moved, dice), points

def draw(rows):
    return "\\n".join("".join(f"{tile or '.':>6}" for tile in row) for row in rows)

def play(goal, dice):
    rows = spawn_tile(spawn_tile([[0] * 4 for _ in range(4)], dice), dice)
    score = 0
    while True:
        print(draw(rows))
        print(f"Score: {score}")
        if max(max(row) for row in rows) >= goal:
            return True
        if is_game_over(rows):
            return False
        key = input("Key: ")
        if key == "q":
            return False
        turn = take_turn(rows, KEYS[key], dice) if key in KEYS else None
        if turn is None:
            print("Nothing moved.")
        else:
            rows, points = turn
            score += points
""",
}


def starter(name):
    return (lessons_folder() / "projects" / f"{name}.py").read_text("utf-8")


def functions_in(source):
    nodes = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return {node.name: ast.get_source_segment(source, node) for node in nodes}


def finished(name):
    source = starter(name)
    empty = functions_in(source)
    for function, text in functions_in(ANSWERS[name]).items():
        source = source.replace(empty[function], text)
    return source
