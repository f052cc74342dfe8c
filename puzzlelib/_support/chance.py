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
