"""One submission's kernel, in a scratch folder."""

import contextlib
import json
import logging
import os
import queue
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager

from puzzlelib._support.folders import PACKAGE, cache_folder

from ..course import COURSE
from ..guard import ENDLESS
from . import inside
from .marks import Settings, Verdict
from .reading import Submission

_STARTS = 3  # two kernels that start together can pick the same port
_START_SECONDS = 180
_LAST_RESORT_SECONDS = 600  # the kernel keeps the real limits itself
_POLL_SECONDS = 0.2
_INSIDE = f"__import__('importlib').import_module({inside.__name__!r})"
_QUIET = logging.Logger("grading", logging.CRITICAL)  # a kernel's troubles go in its row
# Loading the debugger and the completer would take a large share of the time for a notebook.
_LAUNCH = (
    "import runpy, sys; sys.modules.update(debugpy=None, jedi=None);"
    "runpy.run_module('ipykernel_launcher', run_name='__main__')"
)


class KernelLostError(Exception):
    """The kernel died or hung, and has to be started again."""

    def __init__(self, label: str, summary: str) -> None:
        self.verdict = Verdict(label, summary)


class _Manager(AsyncKernelManager):
    @property
    def kernel_spec(self) -> KernelSpec:
        """This Python, whichever kernel the notebook names."""
        options = ["-f", "{connection_file}", "--HistoryManager.enabled=False"]
        return KernelSpec(argv=[sys.executable, "-c", _LAUNCH, *options])


class Kernel:
    """Takes requests for the examiner in `inside`."""

    def __init__(self, scratch: Path, submission: Submission, settings: Settings) -> None:
        self._scratch, self._submission, self._settings = scratch, submission, settings
        self._manager: _Manager | None = None
        self._client: AsyncKernelClient | None = None

    @property
    def running(self) -> bool:
        return self._client is not None

    async def start(self) -> None:
        """Start afresh."""
        # An import inside `try` or `if` is meant to fail elsewhere, and should.
        colab = re.findall(r"(?m)^(?:from|import) +(google\.colab[\w.]*)", self._submission.code)
        for _ in range(_STARTS):
            try:
                await self._launch()
                setup = str(self._folder), self._submission.exercises, colab, tuple(self._settings)
                await self._execute(
                    f"__import__({COURSE.module!r}); {_INSIDE}.prepare{setup!r}", _START_SECONDS
                )
                return
            except (RuntimeError, KernelLostError):
                await self.stop()
        raise OSError("A Jupyter kernel will not start. Can this Python run a notebook?")

    async def stop(self) -> None:
        """End the kernel and any program that it started."""
        manager, client, self._manager, self._client = self._manager, self._client, None, None
        if client:
            client.stop_channels()
        if manager and manager.has_kernel:
            await manager.shutdown_kernel(now=True)

    async def ask(self, method: str, *arguments: object) -> Verdict:
        """Call a method of the examiner."""
        seconds = _LAST_RESORT_SECONDS + 3 * self._settings.seconds
        try:
            return await self._execute(f"await {_INSIDE}.examiner.{method}{arguments!r}", seconds)
        except KernelLostError:
            await self.stop()
            raise

    async def _launch(self) -> None:
        self._folder = Path(tempfile.mkdtemp(dir=self._scratch))
        work = self._folder / "work"
        work.mkdir()
        for place, helper in self._submission.helpers.items():
            with contextlib.suppress(OSError):  # a name that this system forbids costs its import
                (work / place).parent.mkdir(parents=True, exist_ok=True)
                (work / place).write_text(helper.cells[1], "utf-8", errors="replace")
        self._manager = _Manager(connection_file=str(self._folder / "kernel.json"), log=_QUIET)
        await self._manager.start_kernel(
            cwd=work, env=self._environment(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        self._client = self._manager.client()
        # Only the channel for requests, so that no output is kept, however much there is.
        self._client.start_channels(iopub=False, stdin=False, hb=False, control=False)

    def _environment(self) -> dict[str, str]:
        folders = ("PUZZLELIB_HOME", "IPYTHONDIR", "TMPDIR")
        imports = [os.environ.get("PYTHONPATH"), str(PACKAGE.parent)]
        return {
            **os.environ,
            **dict.fromkeys(folders, str(self._folder)),
            "PUZZLELIB_CACHE": str(cache_folder().absolute()),  # so the solvers compile only once
            "PYTHONPATH": os.pathsep.join(filter(None, imports)),
            "PYTHONHASHSEED": "0",  # the same order in a set, and so the same marks, on every run
            "OPENBLAS_NUM_THREADS": "1",
            "MPLBACKEND": "agg",
            **dict.fromkeys(("PIP_DRY_RUN", "PIP_NO_INDEX"), "1"),  # for a notebook's set-up cell
        }

    async def _execute(self, call: str, seconds: float) -> Verdict:
        verdict, stall = self._folder / inside.VERDICT_FILE, self._folder / inside.STALL_FILE
        verdict.unlink(missing_ok=True)
        in_time = await self._finishes(call, seconds)
        with contextlib.suppress(OSError, ValueError, TypeError):
            if in_time:
                return Verdict(*json.loads(verdict.read_bytes()))
        if not in_time or (stall.is_file() and stall.stat().st_size):
            raise KernelLostError(ENDLESS, "It did not finish in time, and was stopped.")
        raise KernelLostError("kernel died", "Running it ended or broke the kernel.")

    async def _finishes(self, call: str, seconds: float) -> bool:
        """Does the kernel reply, or die, in time?"""
        assert self._manager and self._client
        self._client.execute(call, silent=True, allow_stdin=False, stop_on_error=False)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                await self._client.get_shell_msg(timeout=_POLL_SECONDS)
                return True
            except queue.Empty:
                if not await self._manager.is_alive():
                    return True
        return False
