"""The screen and keyboard of `fifteen`. Colour, clearing and pauses are for a terminal only."""

import os
import re
import sys
import time

from ..sliding import Board

_CLEAR = "\033[2J\033[H"
_HOME_COLOUR, _MOVABLE_COLOUR, _PLAIN = "\033[32m", "\033[1m", "\033[0m"
_LONGEST_LINE = 10_000


class Terminal:
    """Standard input and output, whether a person or a pipe is at the other end."""

    def __init__(self, delay: float) -> None:
        self._delay = delay
        self.is_screen = sys.stdout.isatty()
        self._is_keyboard = sys.stdin is not None and sys.stdin.isatty()
        self._can_clear = self.is_screen and os.environ.get("TERM") != "dumb"
        self._has_colour = self._can_clear and not os.environ.get("NO_COLOR")
        if self.is_screen and os.name == "nt":
            os.system("")  # makes an older Windows console understand escape codes

    def clear(self) -> None:
        if self._can_clear:
            print(end=_CLEAR)

    def pause(self, beats: int = 1) -> None:
        if self.is_screen:
            sys.stdout.flush()
            time.sleep(self._delay * beats)

    def draw(self, board: Board) -> None:
        height, width = board.shape
        digits = max(2, len(str(height * width - 1)))
        movable = board.legal_moves
        for row, line in enumerate(board.rows):
            cells = []
            for col, tile in enumerate(line):
                colour = _HOME_COLOUR * (tile == row * width + col + 1)
                colour += _MOVABLE_COLOUR * (tile in movable)
                text = str(tile or "_").rjust(digits)
                cells.append(colour + text + _PLAIN if colour and self._has_colour else text)
            print(" ".join(cells))

    def ask(self, prompt: str) -> str | None:
        """The next line, tidied, or None at the end of the input."""
        print(end=prompt, flush=True)
        data = rest = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(_LONGEST_LINE)
        # Keeping plain characters alone also reads a file with a byte-order mark, or in UTF-16.
        text = re.sub(rb"^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)|\0", b"", data).decode(errors="replace")
        answer = "".join(char if char.isprintable() else " " for char in text).strip()
        if not (self._is_keyboard and data):
            self.show_answer(answer)
        return answer if data else None

    def show_answer(self, answer: str) -> None:
        """Finish the prompt's line for someone who is not typing."""
        print(answer[:40])
        self.pause()
