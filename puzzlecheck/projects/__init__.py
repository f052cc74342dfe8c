"""Whole programs, checked function by function and then by playing them.

A course gives each `project` its stages and its referees. `running` runs a program, through
`launcher`, and `playing` turns what it did into a verdict.
"""

from .playing import check_program, is_blank
from .project import Ending, Project, Referee, project_of

__all__ = ["Ending", "Project", "Referee", "check_program", "is_blank", "project_of"]
