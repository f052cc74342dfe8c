"""The marks as text for the terminal."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean

from .._result import NOT_ATTEMPTED
from ._finding import readable
from ._marks import Marks

_MOST_MISTAKES = 10
_MOST_NAMED = 5


def report(marks: Sequence[Marks], left_out: Sequence[str], *, in_full: bool) -> str:
    """Each notebook's verdicts if they are wanted in full, then a summary of the class."""
    ordered = sorted(marks, key=lambda row: row.notebook.casefold())
    parts = [_details(row) for row in ordered if in_full]
    if len(marks) > 1:
        parts += _summary(ordered)
    if left_out:
        parts.append([f"Left out, as they are not notebooks: {_listed(left_out)}"])
    return "\n\n".join("\n".join(map(readable, lines)) for lines in parts)


def _details(marks: Marks) -> list[str]:
    lines = [f"{marks.notebook}: {marks.score} out of {len(marks.verdicts)}"]
    for name, verdict in marks.verdicts.items():
        lines.append(f"  my_{name}: {'correct' if verdict.passed else verdict.label}")
        reasons = verdict.details or verdict.summary
        lines += [f"      {line}" for line in reasons.splitlines()]
    return lines + [f"  {note}" for note in marks.notes]


def _summary(marks: Sequence[Marks]) -> list[list[str]]:
    marked = [row for row in marks if row.verdicts]
    verdicts = [item for row in marked for item in row.verdicts.items()]
    parts = []
    if marked:
        average = mean(row.score / len(row.verdicts) for row in marked)
        parts.append([f"Marked {len(marked)} of {len(marks)} files. Mean score: {average:.0%}."])
        totals = Counter(name for name, _ in verdicts)
        right = Counter(name for name, verdict in verdicts if verdict.passed)
        idle = Counter(name for name, verdict in verdicts if verdict.label == NOT_ATTEMPTED)
        wrong = totals - right - idle
        width = max(map(len, ["Exercise", *totals]))
        table = [
            f"{name:{width}}  {right[name]:5}  {wrong[name]:5}  {idle[name]:13}" for name in totals
        ]
        parts.append([f"{'Exercise':{width}}  Right  Wrong  Not attempted", *table])
    mistakes = Counter(
        f"{name}: {verdict.label}"
        for name, verdict in verdicts
        if not verdict.passed and verdict.label != NOT_ATTEMPTED
    )
    if mistakes:
        commonest = mistakes.most_common(_MOST_MISTAKES)
        parts.append(["Commonest mistakes", *(f"{count:4}  {text}" for text, count in commonest)])
    unmarked = [row.notebook for row in marks if not row.verdicts]
    if unmarked:
        parts.append([f"Could not be marked: {_listed(unmarked)}"])
    return parts


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
