"""A solution's lines, shuffled, for a learner to put in order and indent."""

import io
import linecache
import random
import tokenize
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from . import guard
from .cards.listing import Listing
from .cards.result import Note, Result
from .checking import check
from .judging import LESSON_SEED
from .spec import Spec

MOST_LINES = 25
_STEP = "    "
_NO_CODE = (tokenize.NL, tokenize.COMMENT, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER)


class Line(NamedTuple):
    """One statement or heading. Brackets or quotes may carry it over several lines of text."""

    text: str
    depth: int


def arrange(spec: Spec, source: str) -> "Arrangement | Note":
    """The widget for a solution's source, if it has a fitting number of lines."""
    lines = list(lines_of(source))
    # The heading and the imports on either side of it stay where they are.
    code = [i for i, line in enumerate(lines) if not line.text.startswith(("import ", "from "))]
    start = code[1] if len(code) > 1 else len(lines)
    given, loose = lines[:start], [line.text for line in lines[start:]]
    if not 1 < len(set(loose)) <= len(loose) <= MOST_LINES:
        size = "long" if len(loose) > MOST_LINES else "short"
        words = f"This solution is too {size} to shuffle. `.solution()` shows it."
        return Note.of("Nothing to arrange", [words])
    shuffled, dice = list(loose), random.Random(spec.name)
    while shuffled == loose:
        dice.shuffle(shuffled)
    return Arrangement(spec, given, shuffled)


def lines_of(source: str) -> Iterator[Line]:
    """The code of a source, without its docstrings and comments."""
    rows, depth = source.split("\n"), 0
    tokens: list[tokenize.TokenInfo] = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        depth += (token.type == tokenize.INDENT) - (token.type == tokenize.DEDENT)
        if token.type == tokenize.NEWLINE:
            if any(item.type != tokenize.STRING for item in tokens):
                (first, left), (last, right) = tokens[0].start, tokens[-1].end
                yield Line(
                    "\n".join([*rows[first - 1 : last - 1], rows[last - 1][:right]])[left:], depth
                )
            tokens = []
        elif token.type not in _NO_CODE:
            tokens.append(token)


def verdict(spec: Spec, lines: Sequence[Line]) -> Result:
    """The usual card for some lines, which run apart from the learner's notebook."""
    source = "".join(f"{_STEP * depth}{text}\n" for text, depth in lines)
    file = f"<arrangement {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    try:
        code = compile(source, file, "exec", dont_inherit=True)
    except SyntaxError as error:
        return Result(
            type(error).__name__,
            "Python cannot read the lines in this order and with this indentation.",
            problem=f"{type(error).__name__}: {error.msg}",
            listing=Listing(spec.called, 1, source.splitlines(), error.lineno or 1),
            offer="A line that ends in `:` needs the next line one step further in. "
            "No other line may have that.",
        )
    names: dict[str, Any] = {"__name__": "__main__"}
    made = guard.call(exec, code, names)  # the lines straight under a `class` run at once
    if made.label:
        return Result(made.label, "Python could not make the class.", problem=made.reason)
    result = check(spec, names[spec.solution.__name__], seed=LESSON_SEED)
    praise = "To earn the mark, write it in the exercise's own cell, from memory if you can."
    return replace(result, offer=praise if result.passed else "")


class Arrangement(anywidget.AnyWidget):
    """The page moves the lines, and sends them here to be checked."""

    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    _css = Path(__file__).with_suffix(".css").read_text("utf-8")

    given = traitlets.List[Any]().tag(sync=True)
    loose = traitlets.List[str]().tag(sync=True)
    # From the top down, each loose line's number and depth. Kept here, it outlives a reload.
    placed = traitlets.List[Any]().tag(sync=True)

    def __init__(self, spec: Spec, given: list[Line], loose: list[str]) -> None:
        self._spec = spec
        super().__init__(given=given, loose=loose, placed=[[i, 1] for i in range(len(loose))])
        self.on_msg(self._answer)

    def __repr__(self) -> str:
        return "Lines to put in order (run this cell to use them)"

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        lines = [Line(self.loose[number], depth) for number, depth in request["placed"]]
        try:
            card: Result | Note = verdict(self._spec, [*self.given, *lines])
        except Exception as error:  # an error in a callback would otherwise vanish
            card = Note.of("The check did not run", [str(error)])
        self.send({"placed": request["placed"], "card": card._repr_html_()})
