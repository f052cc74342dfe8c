"""The two projects: whole programs, checked function by function and then by playing them.

`_fifteen` and `_game_2048` each give a project's stages and referee its games. `_running` runs a
program, through `_launcher`, and `_playing` turns what it did into a verdict.
"""

import re

from ..course import COURSE
from .playing import check_program
from .project import Project, Stage, defines

__all__ = ["WHOLE_GAME", "Project", "Stage", "check_program", "project_of"]

WHOLE_GAME = "whole game"


def project_of(file_name: str, source: str) -> Project | None:
    """The project that a Python file is. Its name counts least, since files get renamed."""
    marker = re.search(r"# *puzzlelib project: *(\w+)", source)
    if marker and marker[1] in COURSE.projects:
        return COURSE.projects[marker[1]]
    if re.search(r"""Exercise\(["']\w+["']\)\.check\(my_""", source):
        return None  # a lesson that was saved as a script has many of the same functions
    likeliest = max(COURSE.projects.values(), key=lambda project: _share_defined(project, source))
    if _share_defined(likeliest, source) > 0.5:
        return likeliest
    name = _squeezed(re.split(r"[/\\]", file_name)[-1])
    return next((item for item in COURSE.projects.values() if _squeezed(item.name) in name), None)


def _share_defined(project: Project, source: str) -> float:
    found = [defines(source, f"(my_)?{stage.function}") for stage in project.stages]
    return sum(found) / len(found)


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
