from puzzlelib import Grid

FIBONACCI = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987, 1597, 2584, 4181]
NEIGHBOURS = [{FIBONACCI[i], FIBONACCI[i + 1]} for i in range(len(FIBONACCI) - 1)]


class Fibonacci(Grid):
    """2048 in which neighbours in the Fibonacci sequence merge."""

    new_tiles = (1, 1, 1, 2)
    winning_tile = 144

    def merge(self, line):
        tiles = [tile for tile in line if tile != 0]
        merged = []
        points = 0
        while tiles:
            tile = tiles.pop(0)
            if tiles and {tile, tiles[0]} in NEIGHBOURS:
                tile += tiles.pop(0)
                points += tile
            merged.append(tile)
        return merged + [0] * (len(line) - len(merged)), points
