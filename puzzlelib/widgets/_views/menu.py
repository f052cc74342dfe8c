"""The menu: choose a game, a size and a picture, or resume an unfinished game."""

import functools
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets
from PIL import Image

from ... import picture
from ..._support.painting import data_url, encoded, paint_picture, paint_tiles
from ..._support.rows import Shape
from ..._support.tiles import Tiles
from ...history.kinds import BUILT_IN, Kind, all_kinds
from .._playing.match import Match
from .._playing.scene import Scene
from .._playing.skin import Skin
from .panel import problem_html
from .score_table import score_table
from .style import Kit, set_class, show, tooltip

_LARGEST_SIDE = 9
_CARD_SIDE = 180


def card_picture(kind: Kind) -> Image.Image:
    """A small picture of one of the library's games, for its button."""
    sample = kind.rules.parse(kind.sample)  # type: ignore[attr-defined]
    if kind.has_picture:
        return paint_picture(sample.rows, picture.load(size=_CARD_SIDE))
    return paint_tiles(Tiles.of(sample), _CARD_SIDE)


@functools.lru_cache
def _sample_match(kind: Kind) -> Match:
    return Match.deal(kind, None, None, seed=1)


def _card_rule(name: str, card: Image.Image | Tiles) -> str:
    if isinstance(card, Tiles):
        url = data_url("image/svg+xml", card._repr_svg_().encode())
    else:
        url = data_url("image/jpeg", encoded(card, "JPEG"))
    return f".pz-card-{name}{{--pz-card:url({url})}}"


@functools.cache
def _card_css() -> str:
    cards = {kind.name: card_picture(kind) for kind in BUILT_IN}
    cards |= {name: picture.load(name, size=_CARD_SIDE) for name in picture.SAMPLES}
    return "".join(_card_rule(name, image) for name, image in cards.items())


class Menu(ipywidgets.Box):  # type: ignore[misc]
    """With `asks_for_a_path`, a picture can be named where the upload does not load."""

    def __init__(
        self, kit: Kit, upload: Any, close: Callable[[], None], asks_for_a_path: bool
    ) -> None:
        self._controller, self._kit, self._close = kit.controller, kit, close
        self._kind, self._shape = BUILT_IN[0], (3, 3)
        self._picture: str | Skin = picture.SAMPLES[0]
        self._own_skin: Skin | None = None
        self._is_refreshing = False
        self._games: dict[str, Any] = {}
        self._game_row = self._section("Game", [])
        self._games_style = kit.html("pz-hidden")
        self._path = self._path_box() if asks_for_a_path else None
        self._sizes = {
            side: kit.button("", partial(self._choose, shape=(side, side)))
            for side in BUILT_IN[0].sizes
        }
        self._sides = [self._side_menu(name) for name in ("Rows", "Columns")]
        self._samples = {
            name: kit.button(
                name.replace("_", " ").title(),
                partial(self._choose, source=name),
                "pz-card",
                f"pz-card-{name}",
            )
            for name in picture.SAMPLES
        }
        self._own = kit.button("Yours", lambda: self._choose(source=self._own_skin), "pz-card")
        self._own.add_class(f"pz-card-{self._own.model_id}")
        self._own_style = kit.html("pz-hidden")
        own_pictures = [upload, *filter(None, [self._path]), self._own]
        self._picture_row = self._section(
            "Picture", [*self._samples.values(), *own_pictures], "pz-small"
        )
        self._saved = ipywidgets.Dropdown(layout=kit.layout, **tooltip("Unfinished games"))
        self._resume_row = self._section(
            "Unfinished games", [self._saved, kit.button("Resume", self._resume, "pz-primary")]
        )
        self._back = kit.button("Back to the game", close)
        self._problem = kit.html()
        self._scores = kit.html("pz-scores")
        children = [
            kit.html("pz-hidden", value=f"<style>{_card_css()}</style>"),
            self._own_style,
            self._resume_row,
            self._games_style,
            self._game_row,
            self._section(
                "Size", [*self._sizes.values(), kit.box(self._sides, "pz-sides")], "pz-sizes"
            ),
            self._picture_row,
            kit.box(
                [kit.button("Start", self._start, "pz-primary", "pz-wide"), self._back], "pz-row"
            ),
            self._problem,
            self._scores,
        ]
        super().__init__(children, layout=kit.layout, _dom_classes=["pz-menu"])

    def draw(self, _scene: Scene | None = None) -> None:
        """Show what can be resumed and the scores, which another board may have changed."""
        if not self._controller.is_in_menu:
            return
        ledger, chosen = self._controller.ledger, self._saved.value
        options = tuple((game.label, game.id) for game in ledger.unfinished())
        if options != tuple(self._saved.options):
            ids = [row_id for _, row_id in options]
            is_kept = chosen in ids and self._saved.index
            self._saved.options = options
            self._saved.index = ids.index(chosen) if is_kept else 0 if ids else None
        show(self._resume_row, options)
        self._scores.value = score_table(ledger, self._kind, self._shape)

    def prepare(self, *, can_go_back: bool) -> None:
        """Start from the game on the board."""
        match = self._controller.match
        self._controller.ledger.forget()
        self._saved.options = ()
        self._list_games()
        show(self._back, can_go_back)
        if match.skin and match.skin.name not in picture.SAMPLES:
            self.offer(match.skin)
        elif match.skin:
            self._picture = match.skin.name
        self._kind = match.kind if match.kind.name in self._games else BUILT_IN[0]
        self._choose(shape=match.shape)

    def offer(self, skin: Skin) -> None:
        """Add the player's own picture to the choice, and choose it."""
        self._own_skin = skin
        self._own_style.value = (
            f"<style>{_card_rule(self._own.model_id, skin.image.reduce(4))}</style>"
        )
        self._choose(source=skin)

    def complain(self, problem: str) -> None:
        self._problem.value = problem_html(problem)
        show(self._problem, problem)

    def _list_games(self) -> None:
        """A learner's classes join the library's games, as they now stand."""
        kinds, rules = [kind for kind in all_kinds() if kind.can_be_dealt], []
        for kind in kinds:
            if kind.name not in self._games:
                choose = partial(self._choose_game, kind.name)
                self._games[kind.name] = self._kit.button("", choose, "pz-card")
            button = self._games[kind.name]
            button.description = kind.title
            button.add_class(f"pz-card-{kind.name if kind in BUILT_IN else button.model_id}")
            if kind not in BUILT_IN:
                rules.append(_card_rule(button.model_id, _sample_match(kind).look.tiles))
        self._games_style.value = f"<style>{''.join(rules)}</style>"
        self._game_row.children = (
            self._game_row.children[0],
            *(self._games[k.name] for k in kinds),
        )

    def _section(self, heading: str, controls: list[Any], *classes: str) -> Any:
        title = self._kit.html("pz-heading", value=heading)
        return self._kit.box([title, *controls], "pz-row", *classes)

    def _side_menu(self, name: str) -> Any:
        def choose(_change: object) -> None:
            shape = self._sides[0].value, self._sides[1].value
            if not self._is_refreshing:
                self._controller.perform(lambda: self._choose(shape=shape))

        sides = range(2, _LARGEST_SIDE + 1)
        menu = ipywidgets.Dropdown(options=sides, description=name, layout=self._kit.layout)
        menu.observe(choose, "value")
        return menu

    def _path_box(self) -> Any:
        box = ipywidgets.Text(
            placeholder="Or type a photo's file name",
            continuous_update=False,
            layout=self._kit.layout,
        )
        box.observe(lambda _: self._controller.perform(self._take_path), "value")
        return box

    def _take_path(self) -> bool:
        """A name stays in the box only while it cannot be used. Is the box clear?"""
        if self._path and self._path.value.strip():
            try:
                self.offer(Skin.load(self._path.value))
            except (ValueError, OSError) as error:
                self.complain(str(error))
                return False
        return True

    def _choose_game(self, name: str) -> None:
        self._kind = kind = next(kind for kind in all_kinds() if kind.name == name)
        self._choose(shape=kind.shape or _sample_match(kind).shape)

    def _choose(self, *, shape: Shape | None = None, source: str | Skin | None = None) -> None:
        self._shape, self._picture = shape or self._shape, source or self._picture
        if source:  # a picture belongs to the picture puzzle
            self._kind = BUILT_IN[0]
        if source and self._path:
            self._path.value = ""
        self._is_refreshing = True
        for menu, side in zip(self._sides, self._shape, strict=True):
            menu.options = range(2, max(side, _LARGEST_SIDE) + 1)
            menu.value = side
        self._is_refreshing = False
        for side, button in self._sizes.items():
            button.description = f"{self._kind.sizes.get(side, '')} {side}×{side}".strip()
        chosen = [
            self._games[self._kind.name],
            self._sizes.get(self._shape[0]) if self._shape[0] == self._shape[1] else None,
        ]
        if self._kind.has_picture:
            is_own = isinstance(self._picture, Skin)
            chosen.append(self._own if is_own else self._samples[str(self._picture)])
        for group in (self._games, self._sizes, self._samples, {"own": self._own}):
            for button in group.values():
                set_class(button, "pz-on", button in chosen)
                button.tooltip = f"{button.description} (chosen)" if button in chosen else ""
        show(self._own, self._own_skin)
        set_class(self._picture_row, "pz-idle", not self._kind.has_picture)
        self.complain("")

    def _start(self) -> None:
        skin = None
        if self._kind.has_picture:
            if not self._take_path():
                return
            skin = self._picture if isinstance(self._picture, Skin) else Skin.load(self._picture)
        self._go(partial(self._controller.deal, self._kind, self._shape, skin))

    def _resume(self) -> None:
        if self._saved.value:
            self._go(partial(self._controller.resume, self._saved.value))

    def _go(self, begin: Callable[[], str | None]) -> None:
        if not self._controller.is_in_menu:  # the second half of a double click
            return
        try:
            problem = begin()
        except ValueError as error:
            problem = str(error)
        self.complain(problem) if problem else self._close()
