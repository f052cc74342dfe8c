"""Unpack zip files, and those inside them.

Each file is stored under a number, so no name in an archive can lead out of the scratch folder.
"""

import contextlib
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_DEEPEST = 4
_CLUTTER = (
    *(".", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"),
    *("before-update", "nbval.cfg", "pytest.ini"),  # what a course keeps in a learner's folder
)
_NAME_IS_UTF8 = 0x800  # flags of a file in an archive
_ENCRYPTED = 0x1


class HandIn(NamedTuple):
    """A file by the name of its row, with a zip file as one more folder in that name."""

    name: str
    path: Path
    problem: str = ""  # why it cannot be read


class Limit(NamedTuple):
    """How much may be unpacked."""

    files: int
    megabytes: int

    def check(self, members: list[zipfile.ZipInfo]) -> None:
        if len(members) > self.files:
            raise ValueError(f"it holds more than the limit of {self.files:,} files")
        if sum(member.file_size for member in members) > self.megabytes * 10**6:
            raise ValueError(f"it unpacks to more than the limit of {self.megabytes:,} MB")


IN_ALL = Limit(files=20_000, megabytes=2_000)
IN_A_STUDENTS = Limit(files=2_000, megabytes=200)


def is_clutter(name: str) -> bool:
    """Is this file or folder hidden, such as Jupyter's checkpoints, or added by the system?"""
    return name.startswith(_CLUTTER) and name not in (".", "..")


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


class Unpacker:
    """Unpacks into one folder, and keeps count of what it holds."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._members: list[zipfile.ZipInfo] = []
        self._stored = 0

    def files_in(self, file: HandIn, depth: int) -> Iterator[HandIn]:
        """What a file holds, or the file itself. Depth 0 is a zip file that the command names."""
        if file.problem or not is_zip(file.name):
            yield file
            return
        with contextlib.ExitStack() as stack:
            try:
                archive = stack.enter_context(_opened(file.path, depth))
                members = _members_of(archive, IN_A_STUDENTS if depth else IN_ALL)
            except ValueError as error:
                if not depth:
                    raise ValueError(f"Cannot unpack '{file.path}': {error}.") from None
                yield file._replace(problem=f"This zip file was not unpacked: {error}.")
                return
            self._count(members, file)
            for member in members:
                yield from self.files_in(self._store(archive, member, file), depth + 1)

    def _count(self, members: list[zipfile.ZipInfo], file: HandIn) -> None:
        self._members += members
        try:
            IN_ALL.check(self._members)
        except ValueError as error:
            raise ValueError(f"Cannot unpack '{file.name}': with the others, {error}.") from None

    def _store(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, outer: HandIn) -> HandIn:
        self._stored += 1
        file = HandIn("/".join([outer.name, *_parts(member)]), self._scratch / str(self._stored))
        if member.flag_bits & _ENCRYPTED:
            return file._replace(problem="This file is locked with a password.")
        try:
            with archive.open(member) as packed, file.path.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)  # zipfile stops at the stated size
        except Exception as error:  # each kind of compression has errors of its own
            if isinstance(error, OSError) and error.errno:
                raise OSError(f"Cannot unpack '{file.name}': {error.strerror}.") from None
            return file._replace(problem=f"This file cannot be unpacked: {error}.")
        return file


def _opened(path: Path, depth: int) -> zipfile.ZipFile:
    if depth > _DEEPEST:
        raise ValueError(f"it is inside more than {_DEEPEST} others")
    if not path.is_file():
        raise ValueError("it is not an ordinary file")
    try:
        return zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
        raise ValueError("it is cut short, damaged or no zip file") from None
    except OSError as error:
        raise ValueError(error.strerror or error) from None


def _members_of(archive: zipfile.ZipFile, limit: Limit) -> list[zipfile.ZipInfo]:
    members = [
        member
        for member in archive.infolist()
        if _parts(member)
        and not member.filename.endswith(("/", "\\"))
        and not any(map(is_clutter, _parts(member)))
    ]
    if not members:
        raise ValueError("it holds no files")
    limit.check(members)
    return members


def _parts(member: zipfile.ZipInfo) -> list[str]:
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        with contextlib.suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode("utf-8")
    return [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
