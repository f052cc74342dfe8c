"""The two projects: each file gives a project's stages, and referees its games."""

from .fifteen import FIFTEEN
from .game_2048 import GAME_2048

PROJECTS = [FIFTEEN, GAME_2048]
