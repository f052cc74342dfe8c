"""A quick proof that a random choice is fair, which spares most right answers a long count."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from .common import pick, shuffled

CALLS = 120  # halves, thirds, quarters, fifths, sixths and tenths of it are whole numbers
ROUNDS = 4  # luck alone hits a share exactly in one round of eight at best, so in all 1 in 4,000
ROLLS_IN_A_CALL = 3


class EvenDice(random.Random):
    """Dice whose next few rolls are given."""

    rolls: Iterator[float]

    def random(self) -> float:
        return next(self.rolls, super().random())

    def choice(self, seq: Any) -> Any:
        return pick(seq, self)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        return pick(range(start) if stop is None else range(start, stop, step), self)


def new_seed(dice: random.Random) -> int:
    """A whole number, since a fraction would give other rolls in a browser's 32-bit Python."""
    return int(dice.random() * 2**61)


def is_exactly_fair(
    choose: Callable[[random.Random], object], shares: Mapping[Any, float], dice: random.Random
) -> bool:
    """Do rolls that are spread evenly from 0 to 1 give each outcome exactly its share?

    They do if one roll makes the choice fairly. A fair answer that mixes several rolls misses, so
    False proves nothing, and the caller goes on to count many ordinary rolls.
    """
    wanted = {outcome: round(share * CALLS) for outcome, share in shares.items()}
    even = EvenDice(new_seed(dice))
    for _ in range(ROUNDS):
        spread = [(place + dice.random()) / CALLS for place in range(CALLS)]
        outcomes = []
        for rolls in zip(*(shuffled(spread, dice) for _ in range(ROLLS_IN_A_CALL)), strict=True):
            even.rolls = iter(rolls)
            outcomes.append(choose(even))
        if Counter(outcomes) != wanted:
            return False
    return True
