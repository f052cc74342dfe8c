"""Exercises on a player of 2048 that learns from its own games."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Any

from puzzlecheck.declaring import Attempt, Case, Mistake, Wrong, declare
from puzzlecheck.values import keys_apart, same, short
from puzzlelib.game2048 import Grid

from .common import pick, random_rows, shuffled
from .drawing import as_grid

Feature = tuple[str, Any, tuple[int, ...]]
Weights = dict[Any, float]

TILES = [0, 2, 4, 8, 16, 32, 64, 128, 256]


def grids(dice: random.Random) -> Iterator[Case]:
    """No two tiles of the first are equal, so that each can be told by its number."""
    yield (Grid.parse("64 32 16/2 4 8/0 256 128"),)
    yield (Grid.parse("2 0 0/0 0 0/0 0 2"),)
    yield from ((Grid(random_rows(TILES, (3, 3), dice)),) for _ in range(8))


def holds_a_list(value: object) -> bool:
    return isinstance(value, list) or (isinstance(value, tuple) and any(map(holds_a_list, value)))


def most_alike(wrong: object, features: Sequence[Feature]) -> Feature:
    parts = wrong if isinstance(wrong, tuple) else ()
    return max(features, key=lambda feature: sum(part in parts for part in feature))


MAKES_NO_TUPLE = "Is a comprehension in round brackets? That makes no tuple: write `tuple([...])`."


def judge_features(got: Attempt) -> None:
    for feature, as_given in zip(got.actual, got.returned, strict=True):
        if feature not in got.expected:
            raise Wrong(
                "not a feature",
                f"`{short(as_given)}` is not a feature of this grid. Here is one that is: "
                f"`{most_alike(feature, got.expected)}`.",
                guess=MAKES_NO_TUPLE if "<generator" in short(as_given) else "",
            )
        if holds_a_list(as_given):
            raise Wrong(
                "a list cannot be a key",
                f"`{short(as_given)}` has a list in it. A feature will be a key in a dictionary, "
                "so it must be made of tuples. `tuple(...)` turns a list into one.",
            )
    for feature in got.expected:
        if feature not in got.actual:
            raise Wrong("feature missing", f"Your list lacks `{feature}`.")
        if (count := got.actual.count(feature)) > 1:
            message = f"`{feature}` should be in your list once, but is there {count} times."
            raise Wrong("listed twice", message)


@declare(
    task='Return a list of the ten features of a 3×3 grid, in any order: `("row", i, tiles)`, '
    '`("column", i, tiles)` and `("square", (row, col), tiles)`. The tiles are a tuple, in '
    "reading order.",
    cases=grids,
    judge=judge_features,
    hints=[
        'With `rows = grid.rows`, each row is a tuple already: `("row", i, rows[i])`.',
        "The tiles of column `i` are `(rows[0][i], rows[1][i], rows[2][i])`.",
        "A square's top left cell has a row and a col of 0 or 1. Its other cells are one to the "
        "right, one down, and both.",
    ],
    draw_input=as_grid,
)
def my_grid_features(grid: Grid) -> list[Feature]:
    """The three rows, three columns and four squares of a 3×3 grid, each with its name."""
    rows = grid.rows
    features: list[Feature] = []
    for i in range(3):
        features.append(("row", i, rows[i]))
        features.append(("column", i, (rows[0][i], rows[1][i], rows[2][i])))
    for r, c in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        tiles = (rows[r][c], rows[r][c + 1], rows[r + 1][c], rows[r + 1][c + 1])
        features.append(("square", (r, c), tiles))
    return features


def lookups(dice: random.Random) -> Iterator[tuple[Weights, list[Any]]]:
    """Letters stand in for features at first. Real ones follow, of which some have no weight."""
    yield {"a": 30, "b": 10}, ["a", "b"]
    yield {"a": 30, "b": 10, "c": 5}, ["a", "c"]
    yield {"a": 30, "b": -10}, ["a", "b", "c"]
    yield {}, ["a"]
    yield {"a": -300, "b": 2.5}, ["a", "b"]
    for (grid,) in grids(dice):
        features = my_grid_features(grid)
        known = shuffled([*features, ("row", 0, (512, 0, 0))], dice)[:7]
        yield {feature: pick(range(-200, 800), dice) / 8 for feature in known}, features


NO_WEIGHT_YET = Mistake(
    "no weight yet",
    error="KeyError",
    guess="What if a feature has no weight yet? `weights.get(feature, 0)` gives 0 for it.",
)


@declare(
    task="Return the sum of the weights of these features. One that is not in `weights` counts 0. "
    "Leave both arguments unchanged.",
    cases=lookups,
    hints=[
        "Start a total at 0, and loop over `features`.",
        "Add `weights.get(feature, 0)` for each, and return the total after the loop.",
    ],
    mistakes=[
        NO_WEIGHT_YET,
        Mistake(
            "added every weight",
            "That is the sum of every weight in the dictionary. Only those of `features` count.",
            like=lambda weights, features: sum(weights.values()),
        ),
    ],
)
def my_total_worth(weights: Weights, features: Sequence[Any]) -> float:
    """The sum of the weights of these features."""
    total: float = 0
    for feature in features:
        total += weights.get(feature, 0)
    return total


def nudges(dice: random.Random) -> Iterator[Case]:
    yield {"a": 30, "b": 10}, ["a", "b"], 100, 0.5
    yield {"a": 30}, ["a", "b"], 10, 1
    yield {"a": -30, "b": 10}, ["a", "b"], -40, 0.5
    for weights, features in lookups(dice):
        yield weights, features, pick([-8, 0, 16.5, 200], dice), pick([0.1, 0.25, 1], dice)


def judge_nudge(got: Attempt) -> None:
    """A weight of 0 is as good as none."""
    after, right = got.given[0], got.question.worked[1][0]
    zeros = dict.fromkeys([*after, *right], 0.0)
    if got.given[1] != got.arguments[1]:
        raise Wrong("changed the features", "Your function changed `features`. Leave it alone.")
    if keys := keys_apart(zeros | after, zeros | right):
        raise wrong_weights(got, keys[0])
    if not same(got.actual, got.expected):
        raise Wrong(
            "wrong worth returned",
            f"Your weights are right, and make the worth {got.expected:g}, but your function "
            f"returned `{short(got.returned)}`.",
        )


def wrong_weights(got: Attempt, key: object) -> Wrong:
    before, features, target, _ = got.arguments
    after, right = got.given[0], got.question.worked[1][0]
    panels = {"Your weights afterwards": after, "The right weights afterwards": right}
    if after == before:
        guess = "Do you store the new weights in `weights` itself, and not in a copy?"
        return Wrong("nothing changed", "`weights` is just as it was.", panels, guess=guess)
    old, new, wanted = (my_total_worth(table, features) for table in (before, after, right))
    if not math.isclose(new, wanted, abs_tol=1e-6):
        return Wrong(
            "wrong worth",
            f"The worth was {old:g} and the target is {target}, so it should become {wanted:g}. "
            f"Your weights make it {new:.10g}.",
            panels,
        )
    return Wrong(
        "wrong shares",
        f"The new worth is right, but the weight of `{short(key)}` is "
        f"{after.get(key, 0):.10g}, and should be {right.get(key, 0):.10g}. Each of `features` "
        "gets an equal share of the change, and no other weight changes.",
        panels,
    )


def moved_by(got: Attempt, times: float) -> bool:
    """Did the worth change by this many times the right amount?"""
    tables = got.arguments[0], got.given[0], got.question.worked[1][0]
    old, new, wanted = (my_total_worth(table, got.arguments[1]) for table in tables)
    return times != 1 and new != old and same(new - old, float(times * (wanted - old)))


@declare(
    task="Change `weights` itself, so that the worth of `features` goes the fraction `rate` of the "
    "way to `target`. Each of them gets an equal share of the change. Leave `features` "
    "unchanged, and return the new worth.",
    cases=nudges,
    may_change_arguments=True,
    judge=judge_nudge,
    hints=[
        "The error is `target` minus the worth now. Work it out once, before any weight changes.",
        "The whole change is `rate` times the error. Divide it by `len(features)` for one share.",
        "For each feature, store `weights.get(feature, 0)` plus the share in `weights[feature]`. "
        "After the loop, return the worth that they add up to now.",
    ],
    mistakes=[
        NO_WEIGHT_YET,
        Mistake(
            "wrong way",
            "That is the right amount in the wrong direction.",
            when=lambda got: moved_by(got, -1),
            guess="Is your error the target minus the worth?",
        ),
        Mistake(
            "too far",
            when=lambda got: moved_by(got, len(got.arguments[1])),
            guess="Do you multiply by `rate`, and share the change among the features?",
        ),
    ],
)
def my_nudge_weights(
    weights: Weights, features: Sequence[Any], target: float, rate: float
) -> float:
    """Move the worth of these features part of the way to the target. Gives the new worth."""
    error = target - sum([weights.get(feature, 0) for feature in features])
    share = rate * error / len(features)
    for feature in features:
        weights[feature] = weights.get(feature, 0) + share
    return sum([weights[feature] for feature in features])


def squares(dice: random.Random) -> Iterator[Case]:
    yield (((2, 4), (8, 16)),)
    yield from ((grid.rows,) for (grid,) in grids(dice))
    yield (Grid(random_rows(TILES, (4, 4), dice)).rows,)


def judge_images(got: Attempt) -> None:
    for rows in got.actual:
        if rows not in got.expected:
            raise Wrong(
                "not an image", f"No turning or flipping of the grid gives `{short(rows)}`."
            )
    for rows in got.expected:
        if rows not in got.actual:
            raise Wrong("image missing", "Your list lacks an image.", {"Missing": as_grid(rows)})
    if sorted(got.actual) != sorted(got.expected):
        raise Wrong(
            "wrong number of images",
            f"Your list has {len(got.actual)} items. It should have one for each of the eight ways "
            "to turn and flip, even when some of them look the same.",
        )


@declare(
    task="Return a list of the eight images of a square grid, in any order: its four turns, and "
    "each of those flipped. Keep all eight, even when some look the same.",
    cases=squares,
    judge=judge_images,
    hints=[
        "The flip of `rows` is `[list(reversed(line)) for line in rows]`.",
        "After a quarter turn clockwise, row `i` is the old column `i`, read from the bottom up.",
        "That row is `[line[i] for line in reversed(rows)]`. Make one for each `i` in "
        "`range(len(rows))`.",
    ],
    draw_input=as_grid,
    draw_output=lambda images, _: [as_grid(rows) for rows in images],
)
def my_mirror_images(rows: Sequence[Sequence[int]]) -> list[Sequence[Sequence[int]]]:
    """The eight ways to turn and flip a square grid."""
    images: list[Sequence[Sequence[int]]] = []
    for _ in range(4):
        rows = [[line[col] for line in reversed(rows)] for col in range(len(rows))]
        images.append(rows)
        images.append([list(reversed(line)) for line in rows])
    return images
