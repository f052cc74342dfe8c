"""`play` and `play_with`: a host, a view and some controls, put together."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets
from PIL import Image

from .._support.checks import brief
from .._support.painting import paint_picture, paint_tiles
from ..game import Game
from ..game2048 import Grid
from ..sliding import Board
from ._board_view import BoardView
from ._button_view import ButtonView
from ._controller import Controller
from ._host import Host
from ._match import TITLES, USUAL_SHAPES, Match
from ._menu import Menu, card_picture
from ._own_rules import OwnRules
from ._previewed import Previewed
from ._scene import Scene
from ._skin import Skin
from ._style import Kit, show
from ._toolbar import Toolbar
from ._upload import Upload

_VIEWS: dict[str, type[BoardView | ButtonView]] = {"board": BoardView, "buttons": ButtonView}
_PREVIEW_SIDE = 300


def play(
    game_or_state: Game[Any] | Board | Grid | str | None = None,
    *,
    picture: Any = None,
    view: str = "board",
) -> ipywidgets.Widget:
    """A game to play in a notebook. Its `.game` is the Game on the board.

    With no argument it opens the menu, and "picture", "fifteen" or "2048" deals that game at
    once. Those games are autosaved and ranked; a Game, Board or Grid of your own is not.
    `picture` is anything that `picture.load` takes, and `view` is "board" or "buttons".
    """
    _check_view(view)
    chosen = game_or_state
    if isinstance(chosen, Board | Grid):
        chosen = Game(chosen)
    skin = None if picture is None else Skin.load(picture)
    if isinstance(chosen, Game):
        match = Match(chosen, skin)
    elif chosen is None or (isinstance(chosen, str | int) and str(chosen).lower() in TITLES):
        kind = str(chosen or "picture").lower()
        match = Match.deal(kind, USUAL_SHAPES[kind], skin)
        match.skin = match.skin or skin
    else:
        raise ValueError(
            f"play cannot start from {brief(chosen)}. Give it nothing for the menu, 'picture', "
            "'fifteen' or '2048', or a Board, Grid or Game. A photo goes in picture=..."
        )
    _check_picture_fits(match.kind == "2048", skin)
    controller = Controller(match, is_dealt=not isinstance(chosen, Game))
    return _GamePlayer(controller, view, opens_menu=chosen is None and skin is None)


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
    _check_view(view)
    if kind not in ("sliding", "2048"):
        raise ValueError(f"The kind is 'sliding' or '2048', not {brief(kind)}.")
    for name, function in {"move": move, "status": status or move}.items():
        if not callable(function):
            raise ValueError(f"{name} must be a function, without (), not {brief(function)}.")
    skin = None if picture is None else Skin.load(picture)
    _check_picture_fits(kind == "2048", skin)
    return _OwnRulesPlayer(OwnRules(start, move, status, kind == "2048", skin), view)


def _check_view(view: str) -> None:
    if view not in tuple(_VIEWS):
        raise ValueError(f"The view is 'board' or 'buttons', not {brief(view)}.")


def _check_picture_fits(is_2048: bool, skin: Skin | None) -> None:
    if is_2048 and skin:
        raise ValueError("2048 has no picture. Leave out picture=..., or play a Board.")


class _Player(Previewed):
    """A host and its view."""

    def __init__(self, host: Host, view: str) -> None:
        self._host = host
        self._kit = Kit(host.perform)
        super().__init__(layout=self._kit.layout, _dom_classes=["pz-player"])
        self._view = _VIEWS[view](host, self._kit)
        host.listeners.append(self._view.draw)

    def _assemble(self, *parts: Any) -> None:
        self._host.publish()
        self.children = (self._view, *parts)

    def _preview(self) -> object:
        host = self._host
        if host.skin and all(type(tile) is int for row in host.rows for tile in row):
            return paint_picture(host.rows, host.skin.image.resize((_PREVIEW_SIDE, _PREVIEW_SIDE)))
        return paint_tiles(host.scene().faces(), _PREVIEW_SIDE)


class _OwnRulesPlayer(_Player):
    _title = "A board that runs on your code"

    def __init__(self, rules: OwnRules, view: str) -> None:
        super().__init__(rules, view)
        undo = self._kit.button("Undo", partial(rules.receive, ["undo"]))
        again = self._kit.button("New game", rules.start_again)
        self._assemble(self._kit.box([undo, again], "pz-row"))

    @property
    def rows(self) -> list[list[Any]]:
        """The rows on the board."""
        return [list(row) for row in self._host.rows]


class _GamePlayer(_Player):
    _title = "A game to play"

    def __init__(self, controller: Controller, view: str, *, opens_menu: bool) -> None:
        super().__init__(controller, view)
        self._controller = controller
        self._menu: Menu | None = None
        self._is_in_menu = False
        self._notice = self._kit.html("pz-hidden")
        self._toolbar = Toolbar(controller, self._kit, self._view, self._open_menu)
        if view == "board":
            self._toolbar.upload = Upload(self._kit, self._accept_upload, self._refuse_upload)
        controller.listeners += [self._toolbar.draw, self._draw_notice]
        self._assemble(self._toolbar, self._notice)
        if opens_menu:
            self._open_menu(can_go_back=False)
            controller.publish()

    @property
    def game(self) -> Game[Any]:
        """The game on the board. A move made on it shows at once."""
        return self._controller.match.game

    def close(self) -> None:
        if getattr(self, "comm", None):
            with self._controller.lock:
                self._controller.release()
        super().close()

    def _preview(self) -> object:
        if not self._is_in_menu:
            return super()._preview()
        cards = [card_picture(kind).resize((180, 180)) for kind in TITLES]
        strip = Image.new("RGBA", (192 * len(cards) - 12, 180))
        for place, card in enumerate(cards):
            strip.paste(card, (192 * place, 0))
        return strip

    def _draw_notice(self, _scene: Scene) -> None:
        notice = self._controller.scorekeeper.notice
        if notice:
            text = f"{escape(notice)} You can keep playing."
            self._notice.value = f'<div class="pz-message pz-bad" role="alert">{text}</div>'
        show(self._notice, notice)

    def _open_menu(self, *, can_go_back: bool = True) -> None:
        self._controller.pause()
        if self._menu is None:
            self._menu = Menu(self._controller, self._kit, self._toolbar.upload, self._close_menu)
            self.children = (self._view, self._toolbar, self._menu, self._notice)
        self._menu.prepare(can_go_back=can_go_back)
        self._is_in_menu = True
        self.add_class("pz-in-menu")

    def _close_menu(self) -> None:
        self._controller.publish()  # first, or the last game would show for a moment
        self._is_in_menu = False
        self.remove_class("pz-in-menu")
        self._view.take_focus()

    def _accept_upload(self, skin: Skin) -> None:
        if self._menu and self._is_in_menu:
            self._host.perform(partial(self._menu.offer, skin))
        elif self._controller.kind == "picture":
            self._host.perform(partial(self._controller.wear, skin))

    def _refuse_upload(self, problem: str) -> None:
        if self._menu and self._is_in_menu:
            self._menu.complain(problem)
        else:
            self._host.perform(partial(self._controller.remark, problem, "bad"))
