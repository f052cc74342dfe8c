"""Draw the three sample pictures, each with something to see in every tile of a 9×9 board.

python tools/draw_samples.py
"""

import math
import random
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

SAMPLES = Path(__file__).parent.parent / "puzzlelib" / "picture" / "samples"
SIDE = 900  # the scenes are laid out on this square, so a 9×9 tile is 100 units wide
SCALE = 3  # drawn large and then shrunk, for smooth edges
SAVED_SIDE = 720

Point = tuple[float, float]


class Canvas:
    """A few brushes, in scene units."""

    def __init__(self, seed: int, gradient: Sequence[str]) -> None:
        self.dice = random.Random(seed)
        strip = Image.new("RGB", (1, len(gradient)))
        strip.putdata([ImageColor.getrgb(colour) for colour in gradient])
        self.image = strip.resize((SIDE * SCALE, SIDE * SCALE), Image.Resampling.BICUBIC)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.dice.random()

    def any_of(self, colours: Sequence[str]) -> str:
        return colours[int(self.between(0, len(colours)))]

    def shape(self, points: Sequence[Point], colour: str) -> None:
        self.pen.polygon([(x * SCALE, y * SCALE) for x, y in points], colour)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        scaled = [(x * SCALE, y * SCALE) for x, y in points]
        self.pen.line(scaled, colour, round(width * SCALE), joint="curve")

    def oval(self, x: float, y: float, across: float, up: float, colour: str) -> None:
        self.pen.ellipse([v * SCALE for v in (x - across, y - up, x + across, y + up)], colour)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self.oval(x, y, radius, radius, colour)

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.shape([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)

    def rays(self, x: float, y: float, count: int, colour: str) -> None:
        for ray in range(count):
            edges = [(ray + part) * math.tau / count for part in (0, 0.5)]
            self.shape([(x, y), *(towards(x, y, angle, 2 * SIDE) for angle in edges)], colour)

    def below(self, level: float, swing: float, length: float, shift: float, colour: str) -> None:
        """Fill everything under a wavy line."""
        edge = [(x, level + swing * math.sin(x / length + shift)) for x in range(0, SIDE + 5, 5)]
        self.shape([*edge, (SIDE, SIDE), (0, SIDE)], colour)


def towards(x: float, y: float, angle: float, distance: float) -> Point:
    return x + distance * math.cos(angle), y + distance * math.sin(angle)


def cloud(canvas: Canvas, x: float, y: float, size: float, colour: str = "#ffffff") -> None:
    for across, up, radius in [(-1, 0, 0.5), (-0.35, 0.35, 0.7), (0.45, 0.2, 0.6), (1.05, 0, 0.42)]:
        canvas.disc(x + across * size, y - up * size, radius * size, colour)
    canvas.oval(x, y + 0.2 * size, 1.3 * size, 0.34 * size, colour)


def balloon(canvas: Canvas, x: float, y: float, size: float, colours: Sequence[str]) -> None:
    # The envelope is a circle down to the shoulder, and then a cone.
    angles = [step * math.radians(130) / 40 for step in range(41)]
    outline = [(math.sin(angle), -math.cos(angle)) for angle in angles] + [(0.2, 1.25)]
    for side in (-1, 1):
        rope = [(x + side * 0.19 * size, y + 1.24 * size), (x + side * 0.13 * size, y + 1.5 * size)]
        canvas.line(rope, "#4a2c2a", size / 45)
    for stripe, share in enumerate([1, 0.86, 0.6, 0.22]):
        half = [(across * share * size, y + down * size) for across, down in outline]
        whole = [(x + dx, v) for dx, v in half] + [(x - dx, v) for dx, v in reversed(half)]
        canvas.shape(whole, colours[stripe % len(colours)])
    for across in (-0.92, -0.72, -0.4, 0, 0.4, 0.72, 0.92):
        canvas.disc(x + across * size, y + (0.22 - 0.2 * across**2) * size, size / 20, "#fffbea")
    canvas.box(x - 0.22 * size, y + 1.2 * size, 0.44 * size, 0.08 * size, "#4a2c2a")
    canvas.box(x - 0.16 * size, y + 1.47 * size, 0.32 * size, 0.22 * size, "#a9642f")
    canvas.box(x - 0.18 * size, y + 1.45 * size, 0.36 * size, 0.06 * size, "#6d3b1c")


def house(canvas: Canvas, x: float, y: float, width: float, height: float, wall: str) -> None:
    canvas.box(x, y, width, height, wall)
    canvas.box(x + width * 0.86, y, width * 0.14, height, "#00000022")
    roof = canvas.any_of(["#8c2f39", "#3b3561", "#b5482f", "#27496d"])
    canvas.shape([(x - 5, y), (x + width / 2, y - width * 0.48), (x + width + 5, y)], roof)
    canvas.disc(x + width / 2, y - width * 0.17, width / 13, "#ffe9a8")
    for floor in range(max(int(height // 38), 1)):
        for place in (0.16, 0.55):
            light = canvas.any_of(["#ffe9a8", "#ffd35c", "#fff6dc", "#2c3263"])
            canvas.box(x + place * width, y + 9 + 36 * floor, width / 4.4, width / 3.6, light)


def balloons() -> Canvas:
    canvas = Canvas(1, ["#2f7fd6", "#62b6ee", "#bfe6f2", "#ffd9a0", "#ff9d6c"])
    canvas.rays(690, 600, 22, "#ffffff30")
    for radius, colour in [(150, "#fff2b055"), (115, "#ffe58a99"), (84, "#ffd23f")]:
        canvas.disc(690, 600, radius, colour)
    for x, y, size in [(60, 60, 52), (520, 60, 44), (850, 290, 50), (90, 410, 48), (560, 420, 40)]:
        cloud(canvas, x, y, size)
    for x, y in [(200, 40), (240, 66), (830, 50), (865, 84), (40, 250), (650, 335), (850, 440)]:
        wings = [(x - 18, y), (x - 9, y - 7), (x, y + 2), (x + 9, y - 7), (x + 18, y)]
        canvas.line(wings, "#23345c", 3.5)
    for x, top, colour in [(50, 520, "#7a6fc0"), (400, 560, "#8d7fd0"), (215, 535, "#6259ab")]:
        canvas.shape([(x - 230, 760), (x, top), (x + 230, 760)], colour)
        snow = [(0, 0), (46, 46), (20, 38), (2, 58), (-18, 38), (-46, 46)]
        canvas.shape([(x + dx, top + dy) for dx, dy in snow], "#ffffff")
    for level, shift, colour in [(670, 2, "#a5cf5b"), (735, 4.4, "#56ad5f"), (800, 1, "#23855a")]:
        canvas.below(level, 26, 130, shift, colour)
        for x in range(int(canvas.between(10, 50)), SIDE, 82):
            ground = level + 26 * math.sin(x / 130 + shift) + canvas.between(4, 16)
            if canvas.between(0, 1) < 0.28:
                house(canvas, x - 20, ground - 24, 42, 32, canvas.any_of(["#fff1d6", "#ffb4a2"]))
            else:
                canvas.line([(x, ground + 4), (x, ground - 20)], "#5b3a29", 5)
                leaves = canvas.any_of(["#14634a", "#f08a3c", "#2e8b57", "#e4572e"])
                canvas.oval(x, ground - 32, canvas.between(13, 20), canvas.between(19, 27), leaves)
    for x in range(16, SIDE, 34):
        ground, petal = canvas.between(846, 888), canvas.any_of(["#ffffff", "#ff7096", "#ffd23f"])
        for leaf in range(5):
            canvas.disc(*towards(x, ground, leaf * math.tau / 5 + x, 8), 6, petal)
        canvas.disc(x, ground, 4.5, "#8c2f39")
    balloon(canvas, 320, 250, 172, ["#e63946", "#ffb703", "#fff4d6", "#e63946"])
    balloon(canvas, 690, 140, 98, ["#5a3fc0", "#2ec4b6", "#fff4d6", "#ff7096"])
    balloon(canvas, 770, 400, 44, ["#fb8500", "#fff4d6"])
    balloon(canvas, 92, 160, 46, ["#1b9e77", "#ffe66d"])
    balloon(canvas, 848, 535, 26, ["#2a6ad8", "#fff4d6"])
    balloon(canvas, 510, 515, 40, ["#d6336c", "#ffd6e0"])
    return canvas


def boat(canvas: Canvas, x: float, y: float, size: float, hull: str, sail: str) -> None:
    def at(*points: Point) -> list[Point]:
        return [(x + across * size, y + down * size) for across, down in points]

    canvas.line(at((0, 0), (0, -1.9)), "#f7e7ce", size / 18)
    canvas.shape(at((0.07, -1.75), (0.95, -0.14), (0.07, -0.14)), sail)
    canvas.shape(at((-0.07, -1.5), (-0.8, -0.14), (-0.07, -0.14)), "#fff6e5")
    canvas.shape(at((0, -1.92), (-0.36, -1.8), (0, -1.68)), "#ffd35c")
    canvas.shape(at((-1.05, 0), (1.1, 0), (0.72, 0.42), (-0.72, 0.42)), hull)
    for porthole in at((-0.42, 0.2), (0, 0.2), (0.42, 0.2)):
        canvas.disc(*porthole, size / 13, "#fff6e5")


def harbour() -> Canvas:
    canvas = Canvas(5, ["#171a4a", "#4b3188", "#d1608a", "#ffb26b", "#ffb26b"])
    for left in range(0, SIDE, 75):
        for top in range(0, 375, 75):
            x, y = left + canvas.between(12, 63), top + canvas.between(12, 63)
            size = canvas.between(6, 15)
            points = [towards(x, y, i * math.pi / 4, size / (1 + 2 * (i % 2))) for i in range(8)]
            canvas.shape(points, canvas.any_of(["#fff6dc", "#ffd35c", "#bde0fe"]))
    for radius, colour in [(125, "#fff6dc18"), (98, "#fff6dc30"), (72, "#fff3c9")]:
        canvas.disc(170, 135, radius, colour)
    for x, y, radius in [(146, 112, 15), (195, 150, 20), (152, 168, 9)]:
        canvas.disc(x, y, radius, "#ecd9a0")
    cloud(canvas, 470, 95, 46, "#8f7bd0")
    cloud(canvas, 640, 420, 40, "#ffd0b5")
    for x, low, high in [(380, 130, 290), (1100, 120, 290)]:
        canvas.shape([(775, 205), (x, low), (x, high)], "#ffe9a855")
    walls = ["#f4845f", "#ffd166", "#4ecdc4", "#f7aef8", "#fff1d6", "#7aa5f0", "#ef5d75"]
    for level, end in [(305, 230), (385, 400), (470, 590)]:
        left_edge = -20.0
        while left_edge < end:
            width, top_edge = canvas.between(66, 88), level + canvas.between(-20, 24)
            house(canvas, left_edge, top_edge, width, 600 - top_edge, canvas.any_of(walls))
            left_edge += width + 2
    for band in range(6):
        top, half = 245 + band * 58, 34 + band * 5
        tower = [(-half, 0), (half, 0), (half + 5, 58), (-half - 5, 58)]
        canvas.shape([(775 + dx, top + dy) for dx, dy in tower], ["#fff6e5", "#e63946"][band % 2])
        canvas.oval(775, top + 29, 7, 12, "#2c3263")
    canvas.box(747, 178, 56, 56, "#ffe066")
    canvas.disc(775, 206, 17, "#ffffff")
    canvas.box(728, 232, 94, 14, "#1c2333")
    canvas.shape([(733, 180), (775, 132), (817, 180)], "#e63946")
    canvas.box(0, 585, SIDE, 60, "#4a4063")
    for stone in range(60):
        shade = canvas.any_of(["#6f6390", "#8a7ca8", "#5b5079"])
        canvas.box(stone // 2 * 32 - stone % 2 * 16, 589 + stone % 2 * 18, 28, 14, shade)
    for wave, colour in enumerate(["#4cc9d9", "#2fa9cc", "#2388bd", "#1d69a6", "#184e8c"]):
        canvas.below(632 + wave * 54, 9 + wave, 20 + wave * 4, wave * 2, "#e8fbff")
        canvas.below(637 + wave * 54, 9 + wave, 20 + wave * 4, wave * 2, colour)
    boat(canvas, 130, 745, 70, "#e63946", "#ffd166")
    boat(canvas, 440, 820, 108, "#fb8500", "#ef476f")
    boat(canvas, 745, 770, 62, "#1c2333", "#80ed99")
    for x, y, colour in [(50, 860, "#ffd166"), (245, 850, "#ef476f"), (850, 850, "#f7aef8")]:
        fish(canvas, x, y, 26, colour, "#ffffff")
    return canvas


def fish(canvas: Canvas, x: float, y: float, size: float, body: str, trim: str) -> None:
    """A negative size faces left."""

    def at(*points: Point) -> list[Point]:
        return [(x + across * size, y + down * abs(size)) for across, down in points]

    canvas.shape(at((-0.8, 0), (-1.55, -0.55), (-1.35, 0), (-1.55, 0.55)), trim)
    canvas.shape(at((0.35, -0.5), (-0.45, -0.95), (-0.55, -0.4)), trim)
    canvas.shape(at((0.15, 0.5), (-0.35, 0.85), (-0.4, 0.4)), trim)
    canvas.oval(x, y, abs(size), abs(size) * 0.62, body)
    for stripe in (-0.6, -0.2, 0.2):
        edges = [(across, 0.62 * math.sqrt(1 - across**2)) for across in (stripe, stripe + 0.16)]
        canvas.shape(at(*edges, *((across, -down) for across, down in reversed(edges))), trim)
    eye, pupil = at((0.62, -0.13), (0.65, -0.13))
    canvas.disc(*eye, abs(size) * 0.15, "#ffffff")
    canvas.disc(*pupil, abs(size) * 0.08, "#1c2333")


def coral(canvas: Canvas, start: Point, angle: float, length: float, colour: str) -> None:
    end = towards(*start, angle, length)
    canvas.line([start, end], colour, length / 3.6)
    canvas.disc(*end, length / 7.2, colour)
    if length > 24:
        for turn in (-0.5, 0.5):
            coral(canvas, end, angle + turn + canvas.between(-0.2, 0.2), length * 0.74, colour)


def reef() -> Canvas:
    canvas = Canvas(3, ["#7fe3e0", "#28b0d0", "#1577b8", "#154a94", "#1b2a6b"])
    canvas.rays(250, -200, 34, "#ffffff1c")
    canvas.below(740, 40, 90, 1, "#23307c")
    for x in (25, 80, 290, 560, 820, 875):
        top, green = int(canvas.between(330, 560)), canvas.any_of(["#2dc98f", "#7ddf64", "#12a07a"])
        for y in range(880, top, -26):
            sway = x + 15 * math.sin(y / 42 + x)
            canvas.line([(sway, y), (x + 15 * math.sin((y - 26) / 42 + x), y - 27)], green, 6)
            canvas.oval(sway + (15 if y // 26 % 2 else -15), y - 8, 16, 8, green)
    for x, length, colour in [(170, 78, "#ff6f91"), (440, 58, "#ffb347"), (700, 82, "#c77dff")]:
        coral(canvas, (x, 850), -math.pi / 2, length, colour)
    canvas.below(835, 16, 70, 0, "#f6d99b")
    for x in range(20, SIDE, 41):
        pebble = canvas.any_of(["#c9a36a", "#fff6e5", "#8d7fd0", "#e29578"])
        canvas.oval(x, canvas.between(858, 892), canvas.between(7, 15), 7, pebble)
    for x, y, colour in [(70, 855, "#e63946"), (350, 850, "#7b2cbf"), (620, 862, "#fb8500")]:
        arms = [towards(x, y, x + i * math.pi / 5, 15 if i % 2 else 38) for i in range(10)]
        canvas.shape(arms, colour)
    for left in range(0, SIDE, 100):
        for top in range(0, 700, 100):
            bubble = left + canvas.between(15, 85), top + canvas.between(15, 85)
            radius = canvas.between(6, 15)
            canvas.disc(*bubble, radius, "#ffffff60")
            canvas.disc(bubble[0] - radius / 3, bubble[1] - radius / 3, radius / 3.5, "#ffffff")
    for x, y, size, colour in [(760, 130, 82, "#ffafcc"), (115, 290, 50, "#e0c3fc")]:
        for arm in (-0.66, -0.33, 0, 0.33, 0.66):
            drops = range(0, 2 * size, 4)
            trail = [(x + arm * size + 8 * math.sin(d / 14 + arm * 6), y + d) for d in drops]
            canvas.line(trail, colour, size / 13)
        canvas.shape([towards(x, y, -i * math.pi / 30, size) for i in range(31)], colour)
        for frill in (-0.8, -0.4, 0, 0.4, 0.8):
            canvas.disc(x + frill * size, y, size / 5, "#f15bb5")
            canvas.disc(x + frill * size * 0.7, y - size * (0.7 - frill**2 / 3), size / 11, "white")
    fish(canvas, 440, 380, 165, "#ff7b1c", "#fff6e5")
    fish(canvas, 190, 100, 72, "#ffd60a", "#2b3a8f")
    fish(canvas, 490, 100, -62, "#e63946", "#ffd6a5")
    fish(canvas, 720, 500, -74, "#ffe66d", "#7b2cbf")
    fish(canvas, 170, 540, 52, "#80ed99", "#ef476f")
    for x, y in [(380, 600), (460, 640), (530, 585), (585, 225), (300, 215), (840, 370), (40, 40)]:
        fish(canvas, x, y, -24, canvas.any_of(["#fff6e5", "#ffafcc", "#ffd60a"]), "#f15bb5")
    return canvas


if __name__ == "__main__":
    for scene in (balloons, harbour, reef):
        picture = scene().image.resize((SAVED_SIDE, SAVED_SIDE), Image.Resampling.LANCZOS)
        picture.save(SAMPLES / f"{scene.__name__}.webp", quality=92, method=6)
