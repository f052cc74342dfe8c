"""`play` and `play_with`: a controller, a view and some controls, put together."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets
from PIL import Image

from .._support.chance import Seed
from .._support.checks import brief, checked_sides, is_whole, pair
from .._support.painting import paint_picture, paint_tiles
from .._support.rows import Shape
from ..game import Game
from ..history.kinds import BUILT_IN, Kind, find_kind, kind_of
from ..position import Position, check_rules
from ._playing.controller import Controller
from ._playing.match import Match
from ._playing.own_rules import own_rules
from ._playing.scene import Scene
from ._playing.skin import Skin
from ._previewed import Previewed
from ._views.board_view import BoardView
from ._views.button_view import ButtonView
from ._views.menu import Menu, card_picture
from ._views.panel import long_message_html, problem_html
from ._views.style import Kit, show
from ._views.toolbar import Toolbar
from ._views.upload import Upload

_VIEWS: dict[str, type[BoardView | ButtonView]] = {"board": BoardView, "buttons": ButtonView}
_PREVIEW_SIDE = 300


def play(
    game_or_state: Game[Any] | Position | type[Position] | str | None = None,
    *,
    picture: Any = None,
    view: str = "board",
    size: int | Shape | None = None,
    seed: Seed | None = None,
) -> ipywidgets.Widget:
    """A game to play in a notebook. Its `.game` is the Game on the board.

    With no argument it opens the menu. "picture", "fifteen", "2048" or a class of your own deals
    that game at once, autosaved and ranked; a Game or a position that you pass in is neither.
    `size` is a side or a shape. The same `seed` gives the same deal, and sets no personal best.
    `picture` is anything that `picture.load` takes, and `view` is "board" or "buttons".
    """
    chosen = game_or_state
    skin = None if picture is None else Skin.load(picture)
    if isinstance(chosen, Game | Position):
        if size is not None or (seed is not None and isinstance(chosen, Game)):
            raise ValueError(
                f"This {type(chosen).__name__} has been dealt already, so leave out "
                f"{'seed' if size is None else 'size'}=..., or give the game's name or class."
            )
        match = Match.around(chosen if isinstance(chosen, Game) else Game(chosen, seed=seed), skin)
    else:
        sides = (size, size) if is_whole(size) else size
        expected = "The size is a side such as 4, or a shape such as (3, 5)"
        shape = None if size is None else checked_sides(*pair(sides, expected))
        match = Match.deal(_kind_to_deal(chosen, has_picture=bool(skin)), shape, skin, seed)
    opens_menu = all(given is None for given in (chosen, skin, size, seed))
    return _Player(match, view, opens_menu=opens_menu)


def _kind_to_deal(chosen: object, *, has_picture: bool) -> Kind:
    name = str(chosen) if isinstance(chosen, str | int) else chosen
    kind = BUILT_IN[0] if chosen is None else find_kind(name) or find_kind(str(name).lower())
    if kind is None:
        names = ", ".join(repr(kind.name) for kind in BUILT_IN)
        raise ValueError(
            f"play cannot start from {brief(chosen)}. Give it nothing for the menu, {names}, "
            "a Board, Grid or Game, or a subclass of Position. A photo goes in picture=..."
        )
    check_rules(kind.rules)
    return kind_of(kind.rules, has_picture=True) if has_picture else kind


def play_with(
    start: Any,
    move: Callable[..., Any],
    *,
    kind: str,
    status: Callable[..., Any] | None = None,
    picture: Any = None,
    view: str = "board",
) -> ipywidgets.Widget:
    """A board that runs on your own rules, and shows your errors. Nothing is saved.

    `kind` is "sliding" or "2048". `start` is the first rows, or a function that returns them.
    `move(rows, tile_or_direction)` returns new rows, or `(rows, points)`, or None to refuse.
    `status(rows)` returns a line to show under the board, or None. Its `.rows` are the rows now.
    """
    if kind not in ("sliding", "2048"):
        raise ValueError(f"The kind is 'sliding' or '2048', not {brief(kind)}.")
    for name, function in {"move": move, "status": status or move}.items():
        if not callable(function):
            raise ValueError(f"{name} must be a function, without (), not {brief(function)}.")
    skin = None if picture is None else Skin.load(picture)
    return _OwnRulesPlayer(
        Match.deal(kind_of(own_rules(start, move, status, kind)), None, skin), view
    )


class _Player(Previewed):
    _title = "A game to play"

    def __init__(self, match: Match, view: str, *, opens_menu: bool = False) -> None:
        if view not in tuple(_VIEWS):
            raise ValueError(f"The view is 'board' or 'buttons', not {brief(view)}.")
        if match.skin and match.kind.rules.moved_by != "tile":
            raise ValueError(
                f"{match.kind.title} has no picture. Leave out picture=..., or play a sliding game."
            )
        self._controller = controller = Controller(match)
        self._kit = kit = Kit(controller)
        super().__init__(layout=kit.layout, _dom_classes=["pz-player"])
        self._view = _VIEWS[view](kit)
        self._menu: Menu | None = None
        self._notice = kit.html("pz-notice")
        upload = Upload(kit, self._accept_upload, self._refuse_upload)
        self._toolbar = Toolbar(kit, self._view, upload, self._open_menu)
        controller.listeners += [self._view.draw, self._toolbar.draw, self._draw_notice]
        controller.publish()
        self.children = [self._view, self._toolbar, self._notice]
        if opens_menu:
            controller.perform(partial(self._open_menu, can_go_back=False))

    @property
    def game(self) -> Game[Any]:
        """The game on the board. A move made on it shows at once."""
        return self._controller.match.game

    def _release(self) -> None:
        self._controller.perform(self._controller.release)
        self._controller.ledger.readers.discard(self._controller)
        self._controller.listeners.clear()

    def _preview(self) -> object:
        match = self._controller.match
        if not self._controller.is_in_menu:
            rows = match.game.state.rows
            if match.skin and all(type(tile) is int for row in rows for tile in row):
                return paint_picture(rows, match.skin.image.resize((_PREVIEW_SIDE, _PREVIEW_SIDE)))
            # Pillow's font has little but ASCII. A browser letters SVG with all the fonts it has.
            tiles = match.look.tiles
            return paint_tiles(tiles, _PREVIEW_SIDE) if repr(tiles).isascii() else tiles
        cards = [card_picture(kind).resize((180, 180)) for kind in BUILT_IN]
        strip = Image.new("RGBA", (192 * len(cards) - 12, 180))
        for place, card in enumerate(cards):
            strip.paste(card, (192 * place, 0))
        return strip

    def _draw_notice(self, scene: Scene) -> None:
        controller = self._controller
        notice = controller.ledger.notice if controller.match.slot or controller.is_in_menu else ""
        message = "" if controller.is_in_menu else long_message_html(scene)
        self._notice.value = problem_html(notice and f"{notice} You can keep playing.") + message
        show(self._notice, self._notice.value)

    def _open_menu(self, *, can_go_back: bool = True) -> None:
        controller = self._controller
        controller.pause()
        if self._menu is None:
            asks_for_a_path = isinstance(self._view, ButtonView)
            self._menu = Menu(self._kit, self._toolbar.upload, self._close_menu, asks_for_a_path)
            controller.listeners.append(self._menu.draw)
            self.children = [self._view, self._toolbar, self._menu, self._notice]
        self._menu.prepare(can_go_back=can_go_back)
        controller.is_in_menu = True
        self.add_class("pz-in-menu")

    def _close_menu(self) -> None:
        self._controller.is_in_menu = False
        self._controller.publish()  # first, or the last game would show for a moment
        self.remove_class("pz-in-menu")
        self._view.take_focus()

    def _accept_upload(self, skin: Skin) -> None:
        if self._menu and self._controller.is_in_menu:
            self._controller.perform(partial(self._menu.offer, skin))
        elif self._controller.match.skin:
            self._controller.perform(partial(self._controller.wear, skin))

    def _refuse_upload(self, problem: str) -> None:
        if self._menu and self._controller.is_in_menu:
            self._menu.complain(problem)
        else:
            self._controller.perform(partial(self._controller.presenter.remark, problem, "bad"))


class _OwnRulesPlayer(_Player):
    _title = "A board that runs on your code"

    @property
    def rows(self) -> list[list[Any]]:
        """The rows on the board."""
        return [list(row) for row in self.game.state.rows]
