"""The marks as text for the terminal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import mean

from .exercises import title_of
from .finding import readable
from .marks import Marks, Total, in_full
from .submission import Submission

_MOST_MISTAKES = 10
_MOST_NAMED = 5


def summary(marks: Sequence[Marks], totals: Sequence[Total], *, with_details: bool) -> str:
    """Each file's verdicts if they are wanted, then a summary of the class."""
    marked = [row for row in marks if row.file.can_be_marked]
    parts = [_details(row) for row in marked if with_details]
    is_class = len({row.file.origin.student for row in marks}) > 1
    if totals and (len(marks) > 1 or not with_details):
        parts.append(_by_student(totals))
    if is_class and marked:
        average = mean(row.share for row in marked)
        parts.append([f"Marked {len(marked)} of {len(marks)} files. Mean score: {average:.0%}."])
        parts += [_by_exercise(marked), _commonest_mistakes(marked)]
    return _text(parts)


def unmarked(submissions: Sequence[Submission]) -> list[str]:
    """The files that cannot be marked, gathered by the reason."""
    files: dict[str, list[str]] = {}
    for file in submissions:
        if not file.can_be_marked:
            files.setdefault(" ".join(file.notes), []).append(file.name)
    for names in files.values():
        if len(names) > _MOST_NAMED + 1:
            names[_MOST_NAMED:] = [f"and {len(names) - _MOST_NAMED} more"]
    return [f"{', '.join(names)}: {why}" for why, names in files.items()]


def sections(lists: Mapping[str, Sequence[str]]) -> str:
    """Each list that is not empty, under its title."""
    return _text([_section(title, lines) for title, lines in lists.items()])


def _text(parts: Sequence[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(map(readable, lines)) for lines in parts if lines)


def _section(title: str, lines: Sequence[str]) -> list[str]:
    return [title, *(f"  {line}" for line in lines)] if lines else []


def _details(marks: Marks) -> list[str]:
    lines = [f"{marks.file.name}: {marks.score} out of {marks.out_of}"]
    for name in marks.verdicts:
        verdict = in_full(marks, name)
        lines.append(f"  {title_of(name)}: {verdict.word}")
        reasons = verdict.details or verdict.summary
        lines += [f"      {line}" for line in reasons.splitlines()]
    return lines + [f"  {line}" for line in marks.notes]


def _by_student(totals: Sequence[Total]) -> list[str]:
    width = max(map(len, ["Student", *(str(total.student) for total in totals)]))
    lines = [f"{'Student':{width}}  Mark"]
    for total in totals:
        lines.append(f"{total.student!s:{width}}  {total.mark}{'  LATE' * total.late}")
    return lines


def _by_exercise(marks: Sequence[Marks]) -> list[str]:
    verdicts = [item for row in marks for item in row.verdicts.items()]
    totals = Counter(name for name, _ in verdicts)
    right = Counter(name for name, verdict in verdicts if verdict.passed)
    idle = Counter(name for name, verdict in verdicts if not verdict.attempted)
    wrong = totals - right - idle
    width = max(map(len, ["Exercise", *totals]))
    table = [
        f"{name:{width}}  {right[name]:5}  {wrong[name]:5}  {idle[name]:13}" for name in totals
    ]
    return [f"{'Exercise':{width}}  Right  Wrong  Not attempted", *table]


def _commonest_mistakes(marks: Sequence[Marks]) -> list[str]:
    mistakes = Counter(
        f"{name}: {verdict.label}"
        for row in marks
        for name, verdict in row.verdicts.items()
        if verdict.attempted and not verdict.passed
    )
    commonest = mistakes.most_common(_MOST_MISTAKES)
    return _section("Commonest mistakes", [f"{count:2}  {text}" for text, count in commonest])
