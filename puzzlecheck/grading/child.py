"""The process that runs one submission. It is limited from outside, so nothing in it can hang."""

import asyncio
import contextlib
import functools
import json
import os
import shutil
import sys
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from pathlib import Path

import psutil

from ..confining import end_group, environment
from ..course import COURSE
from ..guard import ENDLESS
from .marks import Settings, Verdict
from .submission import Submission

_START_SECONDS = 180
_POLL_SECONDS = 0.05
_MOST_BYTES = 2**31
_LONGEST_REPLY = 2**24
_FONTS = ".matplotlib"
_COMMAND = (sys.executable, "-P", "-m", f"{__package__}.inside")


class Child:
    """Takes requests for `inside`, as lines of JSON."""

    def __init__(self, scratch: Path, submission: Submission, settings: Settings) -> None:
        self._scratch, self._submission, self._settings = scratch, submission, settings
        self.process: Process | None = None

    async def start(self) -> None:
        """Start afresh, in a new folder."""
        home = Path(tempfile.mkdtemp(dir=self._scratch))
        self._furnish(home)
        self.process = await asyncio.create_subprocess_exec(
            *_COMMAND,
            cwd=home,
            env=self._environment(home),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            limit=_LONGEST_REPLY,
            start_new_session=True,
        )
        self._usage = psutil.Process(self.process.pid)
        file = self._submission
        setup = COURSE.module, file.exercises, file.is_handout, self._settings
        ready = await self.ask("prepare", *setup, seconds=_START_SECONDS)
        if not ready.passed:
            raise OSError(f"Python will not start for marking. {ready.summary}")
        self._usage = psutil.Process(int(ready.summary))  # on Windows, a launcher stands between

    async def stop(self) -> None:
        """End it, and any program that it started."""
        process, self.process = self.process, None
        if process:
            with contextlib.suppress(psutil.Error):
                for member in [*self._usage.children(recursive=True), self._usage]:
                    member.kill()
            end_group(process.pid)
            await process.communicate()

    async def ask(self, *request: object, seconds: float, waiting: float = 0) -> Verdict:
        """Call a method there. If it overruns or dies, the process is stopped."""
        assert self.process and self.process.stdin and self.process.stdout
        self.process.stdin.write(f"{json.dumps(request)}\n".encode())
        reply = asyncio.create_task(self.process.stdout.readline())
        try:
            complaint = await self._watch(reply, seconds, 3 * (waiting or seconds) + 1)
            if not complaint:
                return Verdict(*map(str, json.loads(reply.result())))
            verdict = Verdict(ENDLESS, complaint)
        except (psutil.Error, ValueError, TypeError):
            verdict = Verdict("kernel died", "Running it ended or broke the kernel.")
        finally:
            reply.cancel()
            await asyncio.wait([reply])
        await self.stop()
        return verdict

    async def _watch(self, reply: asyncio.Task[bytes], seconds: float, waiting: float) -> str:
        """Work and waiting are counted apart, so that a busy computer stops nothing early."""
        first = work = sum(self._usage.cpu_times()[:2])
        while not (await asyncio.wait([reply], timeout=_POLL_SECONDS))[0]:
            before, work = work, sum(self._usage.cpu_times()[:2])
            if work == before or self._usage.status() == psutil.STATUS_SLEEPING:
                waiting -= _POLL_SECONDS
            if work - first > seconds:
                return f"Your code was still running after {seconds:g} seconds of work."
            if self._usage.memory_info().rss > _MOST_BYTES:
                return "Your code was filling the memory, and was stopped."
            if waiting < 0:
                return "It did not finish in time, and was stopped."
        return ""

    def _furnish(self, home: Path) -> None:
        for place, file in self._submission.neighbours.items():
            with contextlib.suppress(OSError):  # a name that this system forbids costs only itself
                target = home / place
                if target.resolve().is_relative_to(home.resolve()):  # unlike `C:name` on Windows
                    target.parent.mkdir(parents=True, exist_ok=True)
                    if file.is_script:
                        target.write_text(file.read_cells()[1], "utf-8", errors="replace")
                    else:
                        shutil.copyfile(file.path, target)
        (home / _FONTS).mkdir(exist_ok=True)
        for fonts in _font_lists():
            shutil.copy(fonts, home / _FONTS)

    def _environment(self, home: Path) -> dict[str, str]:
        imports = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        imports.append(str(Path(__file__).parents[2]))
        return {
            **environment(str(home)),
            **dict.fromkeys(self._settings.home_variables, str(home)),
            **self._settings.caches,
            "PYTHONPATH": os.pathsep.join(os.path.abspath(path) for path in imports if path),
            "PYTHONHASHSEED": "0",  # the same order in a set, and so the same marks, on every run
            "OPENBLAS_NUM_THREADS": "1",
            "MPLBACKEND": "agg",
            "MPLCONFIGDIR": str(home / _FONTS),
        }


@functools.cache
def _font_lists() -> list[Path]:
    """Without the teacher's, matplotlib would look through every font again for each student."""
    import matplotlib.font_manager  # which makes the list, if there is none

    return list(Path(matplotlib.get_cachedir()).glob("fontlist-*.json"))
