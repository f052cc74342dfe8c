"""Find the exercises. Those of `07_traversal_tables.ipynb` are in `_07_traversal_tables.py`."""

import functools
import re
from importlib import import_module
from pathlib import Path

from ._spec import DECLARED, Spec


def declarations() -> list[tuple[str, str]]:
    """Each exercise with its lesson, read without importing so that a lesson loads only its own."""
    return [
        (name, module.stem.removeprefix("_"))
        for module in sorted(Path(__file__).parent.glob("_[0-9][0-9]_*.py"))
        for name in re.findall(r"^def my_(\w+)", module.read_text("utf-8"), re.MULTILINE)
    ]


@functools.cache
def lessons_by_exercise() -> dict[str, str]:
    """For example "merge_line": "08_one_dimensional_merge", in the order of the course."""
    return dict(declarations())


def find_spec(name: str) -> Spec:
    """The declaration of an exercise."""
    import_module(f"._{lessons_by_exercise()[name]}", __package__)
    return DECLARED[name]
