"""Tell from a file's name whose it is: by Canvas's or Moodle's naming, or else by its folder."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..course import COURSE

CANVAS, MOODLE = "Canvas", "Moodle"
ANONYMOUS = "anon"
_CANVAS_FILE = r"_(?:(?P<number>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
# Beyond ASCII anything goes: Canvas keeps combining marks, which Python's \w does not match.
_CANVAS = re.compile(
    r"(?P<name>[a-z0-9_\x80-\U0010ffff]*?)(_LATE)?_(?P<id>[1-9]\d*)" + _CANVAS_FILE
)
_ANONYMOUS = re.compile(r"(LATE_)?(?P<name>anon)(_LATE)?_(?P<id>[^\W_]+)(_LATE)?" + _CANVAS_FILE)
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CODE = re.compile(r"\.(ipynb|py$)", re.IGNORECASE)
_ENDINGS = re.compile(r"(?<=.)(\.ipynb.*|\.[a-z]\w{1,4})$", re.IGNORECASE)


class Student(NamedTuple):
    """Two students can share a name, but not the id that their site gives them."""

    name: str
    id: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})".strip() if self.id else self.name


LEARNER = Student("Your lessons")


class Origin(NamedTuple):
    """Whose a file is."""

    student: Student
    place: str  # its path with the student's own name for it, in a folder of the student's
    late: bool = False
    site: str = ""
    upload: str = ""  # the site's name for the file, or for the zip file or folder that holds it

    @property
    def own_name(self) -> str:
        return self.place.rpartition("/")[2]


def origins(names: Sequence[str]) -> dict[str, Origin]:
    """Whose each file is. It takes all the names to see how the class is laid out."""
    paths = [name.split("/") for name in names]
    code = [path for path in paths if _CODE.search(path[-1])] or paths
    wrappers = _wrappers(code)
    from_canvas = _canvas_folders(paths, len(wrappers))
    learner = _sole_learner(code, wrappers)
    return {
        name: _by_site(path, from_canvas) or Origin(learner or _by_folder(path, wrappers), name)
        for name, path in zip(names, paths, strict=True)
    }


def _sole_learner(paths: list[list[str]], wrappers: list[str]) -> Student | None:
    """Files that are called what the course calls them are not named after students."""
    pages = {COURSE.first_page, *(lesson.name for lesson in COURSE.lessons), *COURSE.projects}
    tops = {_ENDINGS.sub("", path[len(wrappers)]) for path in paths}
    if not tops or 2 * len(tops & {*pages, "projects"}) < len(tops):
        return None
    return Student(wrappers[-1].removesuffix(".zip")) if wrappers else LEARNER


def _wrappers(paths: list[list[str]]) -> list[str]:
    """The folders round the whole class. The folder of a lone file is its student's."""
    shared = []
    for level in zip(*(path[: -1 if len(paths) > 1 else -2] for path in paths), strict=False):
        if len(set(level)) > 1:
            break
        shared.append(level[0])
    return shared


def _canvas_folders(paths: list[list[str]], top: int) -> set[tuple[str, ...]]:
    """Where Canvas's names stand. A student's own `lab_8_2_final.ipynb` only looks like one."""
    found: dict[tuple[str, ...], dict[str, re.Match[str]]] = defaultdict(dict)
    for path in paths:
        for depth, part in enumerate(path):
            if match := _canvas_name(part):
                found[tuple(path[:depth])][part] = match
    folders = set()
    for folder, matches in found.items():
        names = {match["id" if match.re is _ANONYMOUS else "name"] for match in matches.values()}
        files = {match["number"] or match["id"] for match in matches.values()}
        if len(names) > 1 or (len(folder) == top and len(files) == len(matches)):
            folders.add(folder)
    return folders


def _canvas_name(part: str) -> re.Match[str] | None:
    return _ANONYMOUS.fullmatch(part) or _CANVAS.fullmatch(part)


def _by_site(path: list[str], from_canvas: set[tuple[str, ...]]) -> Origin | None:
    for depth, part in enumerate(path):
        canvas = _canvas_name(part) if tuple(path[:depth]) in from_canvas else None
        if match := _MOODLE.fullmatch(part) or canvas:
            place = "/".join([*path[:depth], match["id"], match["file"], *path[depth + 1 :]])
            late = match is canvas and "LATE" in part[: match.start("file")].split("_")
            student = Student(match["name"], match["id"])
            site = CANVAS if match is canvas else MOODLE
            return Origin(student, place.replace("//", "/"), late, site, part)
    return None


def _by_folder(path: list[str], wrappers: list[str]) -> Student:
    first, *rest = path[len(wrappers) :] if path[:-1][: len(wrappers)] == wrappers else path
    name = re.sub(r"(?i)(?<=.)\.zip$", "", first) if rest else _ENDINGS.sub("", first)
    return Student(name)
