"""One notebook's kernel, in a scratch folder."""

import asyncio
import json
import logging
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import v4

from ..._support.folders import PACKAGE, cache_folder
from ..._support.guard import ENDLESS
from . import _inside
from ._marks import Settings, Verdict

_STARTS = 3  # two kernels that start together can pick the same port
_START_SECONDS = 180
_LAST_RESORT_SECONDS = 600  # the kernel keeps the real limits itself
_INSIDE = f"__import__('importlib').import_module({_inside.__name__!r})"
_QUIET = logging.Logger("grading", logging.CRITICAL)  # a kernel's troubles go in its row


class KernelLostError(Exception):
    """The kernel died or hung, and has to be started again."""

    def __init__(self, label: str, summary: str) -> None:
        self.verdict = Verdict(label, summary)


class _Client(NotebookClient):
    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> None:
        """Keep no output, however much there is."""
        if msg["msg_type"] == "status":
            super().process_message(msg, cell, cell_index)


class Kernel:
    """Takes requests for the examiner in `_inside`."""

    def __init__(self, scratch: Path, exercises: list[str], settings: Settings) -> None:
        self._scratch = scratch
        self._last_resort = _LAST_RESORT_SECONDS + int(3 * settings.seconds)
        self._settings = (exercises, tuple(settings))
        self._client: _Client | None = None

    @property
    def running(self) -> bool:
        return self._client is not None

    async def start(self) -> None:
        """Start afresh, on this Python whichever kernel the notebook names."""
        for _ in range(_STARTS):
            try:
                await self._launch()
                await self._execute(f"prepare{(str(self._folder), *self._settings)!r}")
                return
            except (RuntimeError, KernelLostError):
                await self.stop()
        raise OSError("A Jupyter kernel will not start. Can this Python run a notebook?")

    async def stop(self) -> None:
        """End the kernel and any program that it started."""
        client: Any
        client, self._client = self._client, None
        if client and client.kc:
            client.kc.stop_channels()
        if client and client.km.has_kernel:
            await client.km.shutdown_kernel(now=True)

    async def ask(self, method: str, *arguments: object) -> Verdict:
        """Call a method of the examiner."""
        try:
            return await self._execute(f"examiner.{method}{arguments!r}")
        except KernelLostError:
            await self.stop()
            raise

    async def _launch(self) -> None:
        self._folder = Path(tempfile.mkdtemp(dir=self._scratch))
        (self._folder / "work").mkdir()
        manager = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(self._folder / "kernel.json"),
            log=_QUIET,
        )
        notebook = v4.new_notebook(cells=[v4.new_code_cell()])  # type: ignore[no-untyped-call]
        self._client = _Client(
            notebook, manager, allow_errors=True, startup_timeout=_START_SECONDS, log=_QUIET
        )
        await self._client.async_start_new_kernel(
            cwd=self._folder / "work",
            env=self._environment(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        await self._client.async_start_new_kernel_client()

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
        }

    async def _execute(self, call: str) -> Verdict:
        assert self._client
        cell = self._client.nb.cells[0]
        cell.source = f"{_INSIDE}.{call}"
        self._client.timeout = self._last_resort
        verdict, stall = self._folder / _inside.VERDICT_FILE, self._folder / _inside.STALL_FILE
        verdict.unlink(missing_ok=True)
        timed_out = False
        try:
            await self._client.async_execute_cell(cell, 0, store_history=False)
            return Verdict(*json.loads(verdict.read_bytes()))
        except CellTimeoutError:
            timed_out = True
        except (DeadKernelError, OSError, ValueError, TypeError):
            task = asyncio.current_task()
            if task and task.cancelling():  # nbclient takes Ctrl-C for a dead kernel
                raise asyncio.CancelledError from None
        if timed_out or (stall.is_file() and stall.stat().st_size):
            raise KernelLostError(ENDLESS, "It did not finish in time, and was stopped.")
        raise KernelLostError("kernel died", "Running it ended or broke the kernel.")
