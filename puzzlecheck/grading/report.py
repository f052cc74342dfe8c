"""The teacher's page: what went wrong most often, and who passed what."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape
from pathlib import Path

from ..cards.result import paragraph
from ..files import write_atomically
from .exercises import title_of
from .finding import readable
from .marks import Total, in_full
from .pages import card_of, page, task_of, text

_MOST_EXAMPLES = 12  # for one exercise. The smaller groups after these get only their names


def write_report(path: Path, totals: Sequence[Total]) -> None:
    marked = [total for total in totals if total.is_marked]
    exercises = list(dict.fromkeys(name for total in marked for name in total.best))
    parts = [
        "<h1>The class</h1>",
        paragraph(f"Marked: {len(marked)} of {len(totals)}. This page names students."),
        *(_exercise(name, [total for total in marked if name in total.best]) for name in exercises),
        _table(totals, exercises),
    ]
    write_atomically(path, page("The class", "\n".join(parts)))


def _exercise(name: str, totals: Sequence[Total]) -> str:
    groups: dict[str, list[Total]] = defaultdict(list)
    right = idle = 0
    for total in totals:
        verdict = total.verdicts[name]
        right, idle = right + verdict.passed, idle + (not verdict.attempted)
        if verdict.attempted and not verdict.passed:
            groups[verdict.fault or verdict.label].append(total)
    counts = f"{right} right, {len(totals) - right - idle} wrong, {idle} not attempted"
    parts = [f"<h2><code>{text(_title(name))}</code> <small>{counts}</small></h2>", task_of(name)]
    for rank, fault in enumerate(sorted(groups, key=lambda fault: -len(groups[fault]))):
        first, *_ = members = groups[fault]
        heading = f"{len(members)} student{'s' * (len(members) > 1)}: {fault}"
        parts.append(f"<section><h3>{paragraph(readable(heading))}</h3>")
        parts.append(f"<div>{text('; '.join(str(total.student) for total in members))}</div>")
        if rank < _MOST_EXAMPLES:
            example = in_full(first.best[name], name)
            parts.append(f"<div>The answer of {text(first.student)}:</div>" * (len(members) > 1))
            parts.append(f"<pre>{escape(example.code)}</pre>" * bool(example.code))
            parts.append(card_of(example))
        parts.append("</section>")
    return "\n".join(parts)


def _title(name: str) -> str:
    return name if "." in name else title_of(name)


def _table(totals: Sequence[Total], exercises: Sequence[str]) -> str:
    heads = "".join(f"<th>{text(head)}</th>" for head in ["Student", "Mark", *exercises])
    rows = [
        f"<tr><th>{text(total.student)}</th><td>{text(total.entered or total.mark)}</td>"
        f"{''.join(_cell(total, name) for name in exercises)}</tr>"
        for total in totals
    ]
    return (
        "<h2>Who passed what <small>✓ right, ✗ wrong, ○ not attempted</small></h2>"
        f"<table><thead><tr>{heads}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    )


def _cell(total: Total, name: str) -> str:
    if not (total.is_marked and name in total.best):
        return "<td></td>"
    verdict = total.verdicts[name]
    if verdict.passed:
        return '<td class="right">✓</td>'
    return '<td class="wrong">✗</td>' if verdict.attempted else "<td>○</td>"
