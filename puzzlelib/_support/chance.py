"""Randomness that gives the same results for a seed in every version of Python.

Python promises that only of `random.Random(seed).random()`, so `choice`, `shuffle` and
`randrange` are never used.
"""

import random
from collections.abc import Sequence
from typing import Any, TypeVar

from .checks import brief, is_whole

Seed = int | str
Item = TypeVar("Item")


def checked_seed(seed: Any) -> Seed:
    """The caller's seed, or a new one for None."""
    if seed is None:
        # Not the global generator: a learner's `random.seed(1)` must not fix every deal.
        return random.SystemRandom().getrandbits(48)
    if isinstance(seed, str):
        return seed
    if is_whole(seed):
        return int(seed)
    raise ValueError(f"A seed is a whole number or a piece of text, not {brief(seed)}.")


class TurnDice(random.Random):
    """The dice of one step of a game. They roll the same again after an undo.

    The first rolls are given, since seeding a generator takes as long as a whole move does.
    """

    def __init__(self, first_rolls: Sequence[float], seed: str) -> None:
        self._first_rolls, self._seed = iter(first_rolls), seed
        self.gauss_next = None

    def random(self) -> float:
        roll = next(self._first_rolls, None)
        if roll is None:
            self._first_rolls = iter(random.Random(self._seed).random, None)
            return self.random()
        return roll


def pick(items: Sequence[Item], dice: random.Random) -> Item:
    """One of the items, each as likely as any other."""
    return items[int(dice.random() * len(items))]


def shuffled(items: Sequence[Item], dice: random.Random) -> list[Item]:
    """The items in an order that is as likely as any other (the Fisher-Yates shuffle)."""
    order = list(items)
    for last in range(len(order) - 1, 0, -1):
        other = pick(range(last + 1), dice)
        order[last], order[other] = order[other], order[last]
    return order
