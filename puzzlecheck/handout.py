"""An exercise as a student gets it: the public cases and their answers, and no solution.

Notebooks that were handed out hold a call of `public_exercise`, so its signature has to last.
"""

import functools
from collections.abc import Sequence
from typing import Any

from .declaring import declare
from .spec import DECLARED, Case, Function
from .values import copied, unchanged

Row = tuple[Case, Any] | tuple[Case, None, Case]  # the third: the arguments after work in place


def public_exercise(name: str, form: Function, answers: Sequence[Row], **options: Any) -> None:
    """Declare an exercise by a table. `form` has its parameters, and `options` are `declare`'s."""
    by_text = {repr(row[0]): row for row in answers}  # this tells 1 from True

    @functools.wraps(form, assigned=())
    def look_up(*arguments: Any) -> Any:
        _, answer, *afterwards = by_text.get(repr(arguments)) or next(
            row for row in answers if unchanged(row[0], arguments)
        )
        for given, changed in zip(
            arguments, copied(afterwards[0]) if afterwards else (), strict=False
        ):
            if not unchanged(given, changed):
                given.clear()
                (given.update if hasattr(given, "update") else given.extend)(changed)
        return copied(answer)

    look_up.__name__ = f"my_{name}"
    declare(cases=lambda dice: [row[0] for row in answers], **options)(look_up)
    DECLARED[name].withheld = True
