"""Each compiled search has a folder in the cache, with numba's own cache in it, and its tables.

numba tells whether its files suit this processor, this Python and itself. It would not notice
damage, or an edit to a file that a kernel imports, so a checksum beside the folder covers those.
`python -m <this module> MODULE` fills a folder, and prints the share done after each step.
"""

import contextlib
import hashlib
import io
import os
import shutil
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ... import __version__
from ..._support.folders import PACKAGE, cache_folder

Tables = dict[str, Any]

_TABLES = Path("tables.npz")


class _NotCachedError(Exception):
    """numba has found nothing that suits this computer, and is about to compile."""


def load(module: str) -> Tables | None:
    """Give a search its machine code and return its tables, or None if that needs a compile."""
    files = _sound_files(module)
    if not files:
        return None
    import numpy as np  # here, since a browser would have to fetch it before the first board

    event: Any = import_module("numba.core.event")
    kernels = import_module(module).KERNELS

    class Refusal(event.RecordingListener):  # type: ignore[misc]
        def on_start(self, compiling: Any) -> None:
            if compiling.data["dispatcher"] in kernels:
                raise _NotCachedError

    tables = dict(np.load(io.BytesIO(files.pop(_TABLES))))
    # numba reads only from a folder that it could write, and a hand-in may not write the cache.
    with TemporaryDirectory() as copy, contextlib.suppress(_NotCachedError):
        for path, content in files.items():
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            (copy / path).write_bytes(content)
        with event.install_listener("numba:compile", Refusal()):
            for kernel, signature in kernels.items():
                _compile(kernel, signature, copy)
        return tables
    return None


def build(module: str, folder: str, tables: Tables) -> Iterator[float]:
    """Compile into a folder, and add the tables that are missing. Yields the share done."""
    search = import_module(module)
    for number, step in enumerate(steps := [*search.KERNELS, *search.TABLES], 1):
        if step in search.KERNELS:
            _compile(step, search.KERNELS[step], folder)
        elif step not in tables:
            tables[step] = search.TABLES[step]()
        yield number / (len(steps) + 1)


def _compile(kernel: Any, signature: object, folder: str) -> None:
    """numba has one setting for its cache folder, which the user's own code may rely on."""
    settings = import_module("numba").config
    usual, settings.CACHE_DIR = settings.CACHE_DIR, folder
    try:
        kernel.enable_caching()
    finally:
        settings.CACHE_DIR = usual
    if not kernel.signatures:
        kernel.compile(signature)
        kernel.disable_compile()


def _fill(module: str) -> None:
    """Add what this computer lacks. What unlike computers have put in a shared home stays."""
    import numpy as np
    from filelock import FileLock

    folder = _folder(module)
    with FileLock(folder.with_suffix(".lock")):
        if load(module) is not None:
            return
        if not _sound_files(module):
            shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        tables = dict(np.load(folder / _TABLES)) if (folder / _TABLES).exists() else {}
        for done in build(module, str(folder), tables):
            with contextlib.suppress(OSError):  # the caller may have timed out and gone
                os.write(1, b"%f\n" % done)
        np.savez(folder / _TABLES, **tables)
        folder.with_suffix(".sha256").write_bytes(_checksum(_files(folder)))


def _folder(module: str) -> Path:
    return cache_folder() / module.rpartition(".")[2]


def _files(folder: Path) -> dict[Path, bytes]:
    paths = sorted(filter(Path.is_file, folder.rglob("*")), key=Path.as_posix)
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def _sound_files(module: str) -> dict[Path, bytes]:
    """A search's files, unless any is missing, damaged or made from other source code."""
    with contextlib.suppress(OSError):
        files = _files(_folder(module))
        if _checksum(files) == _folder(module).with_suffix(".sha256").read_bytes():
            return files
    return {}


def _checksum(files: dict[Path, bytes]) -> bytes:
    checksum = hashlib.sha256(__version__.encode())
    solvers = PACKAGE / "solvers"
    sources = [solvers / "_evaluation.py", *sorted(solvers.glob("*/*.py"), key=Path.as_posix)]
    for content in [*map(Path.read_bytes, sources), *files.values()]:
        checksum.update(content)
    return checksum.hexdigest().encode()


if __name__ == "__main__":
    _fill(sys.argv[1])
