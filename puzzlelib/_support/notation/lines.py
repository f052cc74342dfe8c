"""From text to the lines that hold the table."""

import re
from itertools import groupby

from ..checks import brief
from .tiles import BLANKS, EXAMPLE, NUMBER, WALLED

MAX_TEXT_BYTES = 64 * 1024

QUOTES = "\"'\u2018\u2019\u201c\u201d"
# `*+` never gives back what it took. Two plain `\s*` would try every way to share the spaces.
ARRAY_START = re.compile(r"\s*+(\w+\s*=\s*+)?([\w.]+\()?\s*[\[({]")
RUN_TOGETHER = re.compile(r"[\d_.xX*\u2013\u2014-]{2,}")  # a row such as 4_5
MOST_RUN_TOGETHER = 9  # with more cells, a tile may have two digits
_RULED_LINE = re.compile(r"(?=.*(--|==))[ |+:=-]+| *```\w* *")  # Markdown's rules and fences
_SHEET_ERROR = r"#(N/A|NV|[¡¿]?[A-Z/0]+[!?])"
_QUOTED_SPACE = re.compile(rf"(?<![^\s,;|/\[({{])[{QUOTES}] +[{QUOTES}](?![^\s,;|/\])}}])")
_UPRIGHTS = "│┃║┆┇┊┋╎╏"
_BOX_RULE = re.compile(rf"[\s{_UPRIGHTS}]*+[\u2500-\u257f]")


def clean_lines(text: str | bytes) -> list[str]:
    """The lines that say something, free of comments, boxes and invisible characters."""
    if not isinstance(text, str | bytes):
        raise ValueError(
            f"parse needs text such as {EXAMPLE!r}, not {brief(text)}. "
            "For a list of rows, use Board(rows) or Grid(rows)."
        )
    start = text[: MAX_TEXT_BYTES + 1]
    if len(start if isinstance(start, bytes) else start.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise ValueError("This text is too long to be a board: the limit is 64 KB.")
    if isinstance(text, bytes):
        from puzzlecheck.encoding import decode  # only now: the rules need the standard library

        text = decode(text)
    text = re.sub("[\ufeff\u200b-\u200f\u2060\x1a]", "", text).replace("\N{MINUS SIGN}", "-")
    quoted = re.fullmatch(r"""\s*(?:\w+\.parse\()?(['"])([^'"]*)\1\)?\s*""", text)
    lines = _QUOTED_SPACE.sub('""', quoted[2] if quoted else text).splitlines()
    # A # straight after a separator may be a spreadsheet's cell, such as ",#N/A" or ",###".
    before = r'^\s*"?| |(?<=[\d_.*x\])-])|(?<=[,;|\t])(?=# )'
    comment = rf'({before})(?!{_SHEET_ERROR}"?[\s,;|]+[\d"_,;])#.*'
    lines = [re.sub(comment, "", re.sub(r"[^\S\t]", " ", line)) for line in lines]
    lines = [line for line in lines if line.strip(" ") and not _RULED_LINE.fullmatch(line)]
    return _without_box(lines)


def _without_box(lines: list[str]) -> list[str]:
    """Drop the rules of a box drawn with ┌─┬┐, and turn its uprights into |."""
    groups = groupby(lines, key=lambda line: bool(_BOX_RULE.match(line)))
    bands = [list(band) for is_rule, band in groups if not is_rule]
    return [
        re.sub(f"[{_UPRIGHTS}]", "|", line)
        for band in bands
        for line in (_rows_between_rules(band) if len(bands) > 1 else band)
    ]


def _rows_between_rules(band: list[str]) -> list[str]:
    """Tall cells take several lines for one row."""
    filled = [line for line in band if line.strip(f" {_UPRIGHTS}")]
    rows = band if len(filled) > 1 else filled or band[:1]
    return [re.sub(f"(?<=[{_UPRIGHTS}]) +(?=[{_UPRIGHTS}])", WALLED, line) for line in rows]


def words_in(line: str) -> list[str]:
    """What stands between the separators and brackets of a line."""
    return re.findall(rf"[^\s,;|/\[\](){{}}{QUOTES}{WALLED}]+", line)


def split_off_title(lines: list[str]) -> tuple[list[str], list[str]]:
    """What may be the names of a pandas frame's columns, and the lines below any title."""
    filled = [index for index, line in enumerate(lines) if words_in(line)]
    width = len(words_in(lines[filled[-1]])) if filled else 0
    first_row = 0
    for index in filled[:-1]:
        if not _is_title(lines[index], width) or _is_first_of_digits(lines, index):
            break
        first_row = index + 1
    # The names start further right than the rows do, since the index has none.
    is_header = first_row and _indent(lines[first_row - 1]) > _indent(lines[first_row])
    return words_in(lines[first_row - 1]) if is_header else [], lines[first_row:]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(f' \t,;|"{WALLED}'))


def _is_title(line: str, width: int) -> bool:
    """Is this a line of words, and not a row with a slip of the finger?"""
    words = words_in(line)
    tiles = sum(word in BLANKS or bool(NUMBER.fullmatch(word)) for word in words)
    if ARRAY_START.match(line) and (tiles or line.rstrip()[-1] in "[({"):
        return False
    numbers = sum(bool(NUMBER.fullmatch(word)) for word in re.split(r'[\s,;|"]', line))
    is_a_whole_row = numbers >= width and numbers * 2 > len(words)
    if is_a_whole_row or re.search(rf"[,;\t|]#|{_SHEET_ERROR}", line):
        return False
    if tiles * 2 < len(words) and re.search(r"[^\W\d_]", line):
        return True
    has_word = any(re.search(r"[^\W\d_]{3}", word) for word in words if word not in BLANKS)
    return has_word and (tiles * 2 == len(words) or len(words) != width)


def _is_first_of_digits(lines: list[str], index: int) -> bool:
    """`1x2` above `345` and `678` is a row with its blank, but `2x3` there is their size."""
    first, *others = rows = [line.strip() for line in lines[index : index + MOST_RUN_TOGETHER]]
    return (
        all(RUN_TOGETHER.fullmatch(row) and len(row) == len(first) for row in rows)
        and len(rows) * len(first) <= MOST_RUN_TOGETHER
        and first.lower() not in (f"{len(others)}x{len(first)}", f"{len(first)}x{len(others)}")
    )
