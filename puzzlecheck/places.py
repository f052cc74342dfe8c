"""Tell a learner's code from a library's, and find their own line in an error."""

import linecache
import os
import re
import sys
import sysconfig
import traceback
from collections import Counter
from itertools import pairwise
from types import CodeType
from typing import Any

Place = tuple[CodeType, int]  # some code, and a line of it

_INSTALLED = (
    "<frozen",
    os.path.dirname(traceback.__file__),  # in a browser, Python's own files are in a zip file
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)
CHECKER = os.path.dirname(__file__) + os.sep
_ours: tuple[str, ...] = (CHECKER,)


def add_library(folder: os.PathLike[str]) -> None:
    """The code in this folder is a course's, and no learner's, even if it is in a checkout."""
    global _ours
    _ours += (os.fspath(folder) + os.sep,)


def is_ours(code: CodeType | str) -> bool:
    """Is this code, or this file, the checker's or a course's?"""
    return (code if isinstance(code, str) else code.co_filename).startswith(_ours)


def is_library(code: CodeType | str) -> bool:
    """Is this code, or this file, ours or Python's or an installed package's?"""
    return (code if isinstance(code, str) else code.co_filename).startswith(_ours + _INSTALLED)


def is_learners(kind: type) -> bool:
    """Is this class from a notebook or a file of the user's, and from no library?"""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    is_librarys = kind.__module__ in sys.stdlib_module_names or (file and is_library(file))
    return kind.__module__ == "__main__" or not is_librarys


def places_of(error: BaseException) -> tuple[Place, ...]:
    """The lines outside any library that led to an error, outermost first."""
    places = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, UnboundLocalError):
        places[-1] = _unbound_place(error, *places[-1])
    places = [(code, line) for code, line in places if line and not is_library(code)]
    if isinstance(error, RecursionError):  # where it ran out is chance: the repeated call is not
        calls = [  # until Python 3.12, a comprehension is a call of its own
            (code, inner_line if inner.co_name.endswith("comp>") else line)
            for (code, line), (inner, inner_line) in pairwise(places)
            if not code.co_name.endswith("comp>")
        ]
        return tuple(place for place, _ in Counter(calls or places).most_common(1))
    return tuple(places)


def _unbound_place(error: BaseException, code: CodeType, line: int) -> Place:
    """Python 3.11 joins instructions of code that has often run, and may blame the one before."""
    name, text = re.search(r"'(\w+)'", str(error)), linecache.getline(code.co_filename, line)
    if not (name and text) or name[1] in re.findall(r"\w+", text):
        return code, line
    last: Any = error.__traceback__
    while last.tb_next:
        last = last.tb_next
    following = (at for start, end, at in code.co_lines() if start <= last.tb_lasti + 2 < end)
    return code, next(following, None) or line


def learners_line(places: tuple[Place, ...], opening: str) -> str:
    """The last of these places, in words for a new line of a message."""
    if not places:
        return ""
    code, line = places[-1]
    place = f"\n{opening} line {line}, in {code.co_name}"
    text = linecache.getline(code.co_filename, line).strip()
    return f"{place}:\n    {text[:200]}" if text else f"{place}."
