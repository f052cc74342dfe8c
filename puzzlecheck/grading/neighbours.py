"""Give each submission the files beside it that it may use, and none of another student's work."""

import re
from collections.abc import Sequence

from .finding import kind_of_file
from .submission import Submission

_COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))+(?=\.\w+$)")  # a site adds one to a second upload
_SHEET_OF_MARKS = re.compile(rb"Points Possible|Maximum Grade|notebook,score,out_of")
_HEAD_BYTES = 2**16


def spellings(place: str) -> set[str]:
    """What code may call the parts of a path."""
    return {*place.split("/"), *_COPY_NUMBER.sub("", place).split("/")}


def introduce(files: Sequence[Submission], beside: Sequence[Submission]) -> None:
    """A student's own data always comes along. Any other file comes only if their code names it.

    Files that lie loose among a class's, such as a list of words, belong to nobody who has work.
    """
    students = {file.origin.student for file in files if file.has_work}
    loose = [file for file in files if file.origin.student not in students]
    loose += [file for file in beside if len(students) == 1 or not file.has_work]
    for file in filter(lambda file: file.is_read, files):
        own = [other for other in files if other.origin.student == file.origin.student]
        near = _by_path_from(file, [*loose, *own])
        while found := {
            place: other
            for place, other in near.items()
            if place not in file.neighbours
            and (place.partition("/")[0] in file.named or (other in own and not other.is_script))
            and _can_be_used(other)
        }:
            for place, other in found.items():
                file.take(place, other)


def _by_path_from(file: Submission, others: Sequence[Submission]) -> dict[str, Submission]:
    folder = file.origin.place.removesuffix(file.origin.own_name)
    near = {
        other.origin.place.removeprefix(folder): other
        for other in others
        if other is not file and other.origin.place.startswith(folder)
    }
    copies = [place for place in near if near[place].is_script or file.origin.student.id]
    copies.sort(key=lambda place: [int(number) for number in re.findall(r"\d+", place)])
    return near | {_COPY_NUMBER.sub("", place): near[place] for place in copies}


def _can_be_used(file: Submission) -> bool:
    """Is it a Python file, or data? A hand-in of any kind is not, and nor is a sheet of marks."""
    if file.is_read or file.is_script or ".ipynb" in file.name.lower():
        return file.is_read and file.is_script
    try:
        is_document = kind_of_file(file.path) in ("a PDF", "a web page")
        with file.path.open("rb") as data:
            return not (is_document or _SHEET_OF_MARKS.search(data.read(_HEAD_BYTES)))
    except OSError:
        return False
