"""Run a program on piped input, in a Python that has no packages, and keep what happened."""

import contextlib
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ..confining import end_group, environment, installation
from . import launcher

SECONDS = 5  # of the processor's work, for one game

_PYTHON = (sys.executable, "-I", "-S", "-u", "-Xutf8")  # with no packages, and no buffer
_PATIENCE = 12  # times as long by the clock, for a program that waits or a computer that is busy
_TERMINAL_CODE = re.compile(r"\x1b(\[[0-9;?]*[A-Za-z]|c)")  # colours, and clearing the screen


class Trouble(NamedTuple):
    """An error, or with no `error`, a program that had to be stopped."""

    error: str = ""
    words: str = ""
    function: str = ""
    line: int = 0


@dataclass
class Run:
    """`printed` has what came before the first line was read, then what followed each line."""

    typed: list[str | None] = field(default_factory=list)  # None is the end of the input
    printed: list[str] = field(default_factory=list)
    status: int | None = None
    trouble: Trouble | None = None


def run_program(program: bytes, name: str, arguments: Sequence[str], lines: Sequence[str]) -> Run:
    """One run, confined to an empty folder."""
    landlock = find_spec("landlockpy")
    imports = str(Path(landlock.origin).parents[1]) if landlock and landlock.origin else ""
    setup = json.dumps([SECONDS, imports, installation()])
    with (
        tempfile.TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as output,
    ):
        Path(folder, name).write_bytes(program)
        with subprocess.Popen(
            [*_PYTHON, launcher.__file__, setup, name, *arguments],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=environment(folder),
            start_new_session=True,
        ) as process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                typed = "".join(f"{line}\n" for line in lines).encode()
                process.communicate(typed, SECONDS * _PATIENCE)
            status = process.poll()
            end_group(process.pid)
            process.kill()
        output.seek(0)
        return _read_run(output.read().decode(errors="replace"), status)


def _read_run(output: str, status: int | None) -> Run:
    run = Run(status=status, trouble=Trouble() if status is None else None)
    event = rf'{launcher.MARK}(\["(?:read|error|stopped)", [^{launcher.MARK}]*\]){launcher.MARK}'
    first, *rest = re.split(event, _TERMINAL_CODE.sub("", output))
    run.printed.append(first)
    for text, printed in zip(rest[::2], rest[1::2], strict=True):
        kind, *details = json.loads(text)
        if kind != "read":
            run.trouble = Trouble(*details)
            break
        run.typed.append(details[0])
        run.printed.append(printed)
    return run
