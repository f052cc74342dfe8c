"""One page for each student, and a zip file of them that their site gives back to each."""

import io
import re
import shutil
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..cards.result import paragraph
from ..files import write_atomically
from .exercises import course, points_of, points_text, title_of
from .finding import readable
from .marks import Total, in_full
from .pages import card_of, new_cell, notebook_of, page, task_of, text
from .students import CANVAS, MOODLE

ARCHIVE = "feedback.zip"
_LONGEST_NAME = 60


def write_feedback(folder: Path, totals: Sequence[Total], scratch: Path) -> list[Total]:
    """Write the pages one at a time. Give the students whom the zip file does not reach."""
    folder.mkdir(exist_ok=True)
    members = Counter(total.rows[0].file for total in totals)
    taken, sent, missed = set(), set(), []
    with zipfile.ZipFile(scratch / ARCHIVE, "w", zipfile.ZIP_DEFLATED) as archive:
        # An excused member's page must not be the one that a whole group gets.
        for total in sorted(totals, key=lambda total: not total.entered[:1].isdigit()):
            words = re.findall(
                r"[^\s!-,./:-@[-^`{-~]+", readable(total.student.name[:_LONGEST_NAME])
            )
            name = "_".join([*words, *filter(None, [total.student.id])]) or "student"
            while name.casefold() in taken:  # capitals may make no difference to a file's name
                name += "_"
            taken.add(name.casefold())
            write_atomically(folder / f"{name}.html", _page(total))
            place, data = next(
                _for_the_site(total, f"{name}.html", members[total.rows[0].file] > 1), ("", b"")
            )
            if not place:
                missed.append(total)
            elif place not in sent:  # Canvas gives a group's one file to every member
                sent.add(place)
                archive.writestr(place, data)
    shutil.copyfile(scratch / ARCHIVE, folder / ARCHIVE)
    return missed


def _for_the_site(total: Total, name: str, is_shared: bool) -> Iterator[tuple[str, bytes]]:
    """The names that would reach this student, best first, and what to put under each."""
    for row in sorted(total.rows, key=lambda row: not row.file.can_be_marked):
        origin = row.file.origin
        if origin.site == MOODLE and not total.is_in_doubt:  # Moodle goes by the number alone
            person = re.sub(r"[_/\\]", " ", total.student.name)
            yield f"{person}_{total.student.id}_assignsubmission_file/feedback.html", _page(total)
        elif origin.site == CANVAS:
            # The student gets it under the name of their own file, so it has to be of that type.
            shared = replace(total, student=origin.student)
            if wrap := _WRAPPERS.get(Path(origin.upload).suffix.lower()):
                yield origin.upload, wrap(shared if is_shared else total)
        elif not origin.site:
            yield name, _page(total)


def _page(total: Total) -> bytes:
    return page(f"Feedback for {total.student}", _body(total))


def _notebook(total: Total) -> bytes:
    """The page as a cell's saved output, which Jupyter shows without running anything."""
    shown = {"text/html": _body(total), "text/plain": _plain(total)}
    output = {"output_type": "display_data", "data": shown, "metadata": {}}
    source = "# Your feedback is below. Running this cell would clear it."
    return notebook_of([new_cell("code", source) | {"outputs": [output]}]).encode()


def _comments(total: Total) -> bytes:
    lines = [f"# {readable(line)}\n" for line in _plain(total).splitlines()]
    return "".join(lines).encode(errors="replace")


def _zipped(total: Total) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("feedback.html", _page(total))
    return data.getvalue()


_WRAPPERS = {".ipynb": _notebook, ".py": _comments, ".txt": _comments, ".zip": _zipped}


def _opening(total: Total) -> list[str]:
    """The mark, then what there is to say of whole files."""
    lines = [f"{total.entered or total.mark}."]
    if total.entered not in ("", total.mark) and total.is_marked:
        lines.append(f"Your answers earned {total.share:.0%} of the points.")
    # A picture beside a notebook needs no comment, but a PDF in place of one does.
    is_complete = total.is_marked and all(total.best.values())
    return (
        lines
        + ["Handed in late."] * total.late
        + [
            readable(f"`{row.file.origin.own_name}`: {note}")
            for row in total.rows
            if row.file.can_be_marked or not is_complete
            for note in row.notes
        ]
    )


def _body(total: Total) -> str:
    mark, *notes = _opening(total)
    parts = [f"<h1>{text(total.student)}</h1><p><strong>{text(mark)}</strong></p>"]
    parts += map(paragraph, notes)
    for name, row in total.best.items() if total.is_marked else ():
        place = f"in {row.file.origin.own_name}" if row else course().get(name, "")
        about = ", ".join(filter(None, [f"worth {points_text(points_of(name))}", place]))
        heading = f"<h2><code>{text(title_of(name))}</code> <small>{text(about)}</small></h2>"
        parts.append(f"<section>{heading}{task_of(name)}{card_of(in_full(row, name))}</section>")
    return "\n".join(parts)


def _plain(total: Total) -> str:
    lines = [f"Feedback for {total.student}", *_opening(total)]
    for name, row in total.best.items() if total.is_marked else ():
        verdict = in_full(row, name)
        lines += ["", f"{title_of(name)}: {verdict.word}", verdict.details or verdict.summary]
    return "\n".join(lines)
