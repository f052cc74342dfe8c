"""The games that can be dealt and ranked: the library's three, and any class of a learner's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from .._support.rows import Shape
from ..game2048 import Grid
from ..position import DEFINED, Position, inherits
from ..sliding import Board

_SLIDING_SIZES = {3: "Easy", 4: "Classic", 5: "Normal", 9: "Hard"}


@dataclass(frozen=True)
class Kind:
    """A game as the menu and the scores know it."""

    name: str
    title: str
    rules: type[Position]
    has_picture: bool = False
    shape: Shape | None = None  # without one, `random` chooses
    sample: str = ""  # a position for its card in the menu. Without one, it is dealt
    sizes: Mapping[int, str] = field(default_factory=dict, compare=False)

    @property
    def key(self) -> str:
        """What the store calls it. Classes of one name differ in what follows the #."""
        if self in BUILT_IN:
            return self.name
        from ._fingerprint import fingerprint  # only now, since it loads the checker

        return f"{self.name}#{fingerprint(self.rules)}"

    @property
    def has_points(self) -> bool:
        return not inherits(self.rules, Position, "points")

    @property
    def is_listed(self) -> bool:
        """Only a game that can be found by its name is in the menu, saved and ranked."""
        return self.rules.saved_as in DEFINED

    @property
    def keeps_scores(self) -> bool:
        return self.is_listed and bool(self.rules.ranked)

    @property
    def can_be_dealt(self) -> bool:
        return not inherits(self.rules, Position, "random")


BUILT_IN = (
    Kind("picture", "Picture puzzle", Board, True, (3, 3), "1 2 3/4 _ 5/7 8 6", _SLIDING_SIZES),
    Kind("fifteen", "Fifteen", Board, False, (4, 4), "1 2 3/4 _ 8/7 6 5", _SLIDING_SIZES),
    Kind(
        "2048",
        "2048",
        Grid,
        shape=(4, 4),
        sample="2 0 4/8 64 0/2048 512 16",
        sizes={3: "Tight", 4: "Classic", 5: "Roomy", 9: "Vast"},
    ),
)


def kind_of(rules: type[Position], *, has_picture: bool = False) -> Kind:
    """The game that a class makes."""
    if ours := [kind for kind in BUILT_IN if kind.rules is rules]:
        return next((kind for kind in ours if kind.has_picture == has_picture), ours[0])
    title = str(rules.title) or re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", rules.__name__)
    return Kind(rules.saved_as, title, rules)


def all_kinds() -> list[Kind]:
    """The library's games, then each class that has been defined, as it now stands."""
    own = [rules for rules in DEFINED.values() if rules not in (Board, Grid)]
    return [*BUILT_IN, *map(kind_of, own)]


def find_kind(game: object) -> Kind | None:
    """The game that a name or a class stands for, if any."""
    if isinstance(game, type) and issubclass(game, Position):
        return kind_of(game)
    name = name_in(game) if isinstance(game, str) else None
    return next((kind for kind in all_kinds() if kind.name == name), None)


def name_in(key: str) -> str:
    return re.sub("#[0-9a-f]{10}$", "", key)
