"""The menu: choose a game, a size and a picture, or resume an unfinished game."""

import functools
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets
from PIL import Image

from .. import picture
from .._support.painting import data_url, encoded, paint_picture, paint_tiles
from ..game2048 import Grid
from ..position import Shape
from ..sliding import Board
from ._autosave import unfinished_games
from ._controller import Controller
from ._match import TITLES, USUAL_SHAPES
from ._score_table import score_table
from ._skin import Skin
from ._style import Kit, set_class, show

_LARGEST_SIDE = 9
_SLIDING_SIZES = {3: "Easy", 4: "Classic", 5: "Normal", 9: "Hard"}
_2048_SIZES = {3: "Tight", 4: "Classic", 5: "Roomy", 9: "Vast"}
_CARD_SIDE = 180


@functools.cache
def card_picture(kind: str) -> Image.Image:
    """A small picture of a game, for its button."""
    if kind == "picture":
        return paint_picture([[1, 2, 3], [4, 0, 5], [7, 8, 6]], picture.load(size=_CARD_SIDE))
    if kind == "fifteen":
        return paint_tiles(Board.parse("1 2 3/4 _ 8/7 6 5")._faces(), _CARD_SIDE)
    return paint_tiles(Grid.parse("2 0 4/8 64 0/2048 512 16")._faces(), _CARD_SIDE)


@functools.cache
def _card_css() -> str:
    cards = {kind: card_picture(kind) for kind in TITLES}
    cards |= {name: picture.load(name, size=_CARD_SIDE) for name in picture.SAMPLES}
    return "".join(
        f".pz-card-{name}{{--pz-card:url({data_url('image/jpeg', encoded(image, 'JPEG'))})}}"
        for name, image in cards.items()
    )


class Menu(ipywidgets.Box):  # type: ignore[misc]
    """`upload` is the button for a picture of one's own. Without it, the menu asks for a path."""

    def __init__(
        self, controller: Controller, kit: Kit, upload: Any, close: Callable[[], None]
    ) -> None:
        self._controller, self._kit, self._close = controller, kit, close
        self._kind, self._shape = "picture", USUAL_SHAPES["picture"]
        self._picture: str | Skin = picture.SAMPLES[0]
        self._own_skin: Skin | None = None
        self._is_refreshing = False
        self._games = {
            kind: kit.button(title, partial(self._choose_game, kind), "pz-card", f"pz-card-{kind}")
            for kind, title in TITLES.items()
        }
        self._sizes = {
            side: kit.button("", partial(self._choose, shape=(side, side)))
            for side in _SLIDING_SIZES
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
        self._picture_row = self._section(
            "Picture", [*self._samples.values(), self._own, upload or self._path_box()], "pz-small"
        )
        self._saved = ipywidgets.Dropdown(tooltip="Unfinished games", layout=kit.layout)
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
            self._section("Game", list(self._games.values())),
            self._section("Size", [*self._sizes.values(), kit.box(self._sides, "pz-sides")]),
            self._picture_row,
            self._problem,
            kit.box(
                [kit.button("Start", self._start, "pz-primary", "pz-wide"), self._back], "pz-row"
            ),
            self._scores,
        ]
        super().__init__(children, layout=kit.layout, _dom_classes=["pz-menu"])

    def prepare(self, *, can_go_back: bool) -> None:
        """Start from the game on the board, and list what can be resumed."""
        match = self._controller.match
        saved = self._controller.scorekeeper.ask(unfinished_games) or []
        self._saved.options = [(game.label, game.id) for game in saved]
        self._saved.index = 0 if saved else None
        show(self._resume_row, saved)
        show(self._back, can_go_back)
        self._kind = match.kind
        if match.skin and match.skin.name not in picture.SAMPLES:
            self.offer(match.skin)
        elif match.skin:
            self._picture = match.skin.name
        height, width = (min(side, _LARGEST_SIDE) for side in match.shape)
        self._choose(shape=(height, width))

    def offer(self, skin: Skin) -> None:
        """Add the player's own picture to the choice, and choose it."""
        self._own_skin = skin
        url = data_url("image/jpeg", encoded(skin.image.reduce(4), "JPEG"))
        self._own_style.value = (
            f"<style>.pz-card-{self._own.model_id}{{--pz-card:url({url})}}</style>"
        )
        self._choose(source=skin)

    def complain(self, problem: str) -> None:
        self._problem.value = f'<div class="pz-message pz-bad" role="alert">{escape(problem)}</div>'
        show(self._problem, problem)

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
        def load() -> None:
            try:
                if box.value.strip():
                    self.offer(Skin.load(box.value))
            except (ValueError, OSError) as error:
                self.complain(str(error))

        box = ipywidgets.Text(
            placeholder="Or type a photo's file name",
            continuous_update=False,
            layout=self._kit.layout,
        )
        box.observe(lambda _: self._controller.perform(load), "value")
        return box

    def _choose_game(self, kind: str) -> None:
        self._kind = kind
        self._choose(shape=USUAL_SHAPES[kind])

    def _choose(self, *, shape: Shape | None = None, source: str | Skin | None = None) -> None:
        self._shape, self._picture = shape or self._shape, source or self._picture
        self._is_refreshing = True
        self._sides[0].value, self._sides[1].value = self._shape
        self._is_refreshing = False
        names = _2048_SIZES if self._kind == "2048" else _SLIDING_SIZES
        for side, button in self._sizes.items():
            button.description = f"{names[side]} {side}×{side}"
        chosen = [
            self._games[self._kind],
            self._sizes.get(self._shape[0]) if self._shape[0] == self._shape[1] else None,
            self._own if isinstance(self._picture, Skin) else self._samples[self._picture],
        ]
        for group in (self._games, self._sizes, self._samples, {"own": self._own}):
            for button in group.values():
                set_class(button, "pz-on", button in chosen)
                button.tooltip = f"{button.description} (chosen)" if button in chosen else None
        show(self._own, self._own_skin)
        show(self._picture_row, self._kind == "picture")
        self.complain("")
        table = self._controller.scorekeeper.ask(lambda: score_table(self._kind, self._shape))
        self._scores.value = table or ""

    def _start(self) -> None:
        skin = None
        if self._kind == "picture":
            skin = self._picture if isinstance(self._picture, Skin) else Skin.load(self._picture)
        self._controller.deal(self._kind, self._shape, skin)
        self._close()

    def _resume(self) -> None:
        if self._saved.value and self._controller.resume(self._saved.value):
            self._close()
