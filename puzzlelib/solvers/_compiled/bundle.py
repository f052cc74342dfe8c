"""A bundle is all that one compiled search needs, in one file: its machine code and its tables.

Run as a program, this module builds one and keeps it in the cache:
`python -m <this module> NAME SCRATCH_FOLDER`. It prints an empty line after each step, and then
the bundle itself, in case the cache cannot be written.
"""

import contextlib
import hashlib
import io
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from puzzlecheck.files import write_atomically

from ... import __version__
from ..._support.folders import PACKAGE, cache_folder

Tables = dict[str, Any]

_CODE = "code/"
_numba_settings_lock = threading.Lock()


def search_module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Not a TemporaryDirectory, which Python removes at exit even if a builder is still in it."""
    folder = Path(tempfile.mkdtemp(prefix="puzzlelib-"))
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def read_cached(name: str) -> bytes | None:
    """The bundle in the cache, unless it is missing, damaged or made for other code."""
    try:
        with _path(name).open("rb") as file:
            seal, bundle = file.read(hashlib.sha256().digest_size), file.read()
    except OSError:
        return None
    return bundle if seal == _seal(bundle) else None


def write_cached(name: str, bundle: bytes) -> None:
    """Keep a bundle for the next run. If the cache cannot be written, that run builds its own."""
    with contextlib.suppress(OSError):
        write_atomically(_path(name), _seal(bundle) + bundle)


def fetch(name: str, folder: Path) -> bytes:
    """The bundle that another builder was making, or else a new one, made in this folder."""
    with _one_builder_at_a_time(name):
        bundle = read_cached(name)
        if bundle is None:
            bundle = _build_bundle(name, folder)
            write_cached(name, bundle)
    return bundle


def build(name: str, folder: Path | None, step_done: Callable[[], object]) -> Tables:
    """Compile a search and build its tables. With a folder, its machine code is left there."""
    module = search_module(name)
    for kernel, signature in module.KERNELS.items():
        if folder:
            _cache_in(kernel, folder)
        _compile(kernel, signature)
        step_done()
    tables = {}
    for table, make in module.TABLES.items():
        tables[table] = make()
        step_done()
    return tables


def load(name: str, bundle: bytes) -> Tables:
    """Give a search its machine code, and return its tables."""
    with np.load(io.BytesIO(bundle)) as archive:
        tables = dict(archive)
    code = {key.removeprefix(_CODE): tables.pop(key) for key in [*tables] if key.startswith(_CODE)}
    # numba trusts its files, so it sees only a private copy of what passed the seal.
    with scratch_folder() as folder:
        for kernel, signature in search_module(name).KERNELS.items():
            _cache_in(kernel, folder)
            for file_name, content in code.items():
                Path(kernel.stats.cache_path, file_name).write_bytes(content.tobytes())
            _compile(kernel, signature)
    return tables


def _path(name: str) -> Path:
    return cache_folder() / f"{name}.bundle"


def _seal(bundle: bytes) -> bytes:
    """A checksum of the bundle and of everything that went into it."""
    import llvmlite.binding
    import numba

    solvers = PACKAGE / "solvers"
    makers = [__version__, sys.version, numba.__version__, llvmlite.binding.get_host_cpu_name()]
    checksum = hashlib.sha256(repr(makers).encode())
    for source in [solvers / "_evaluation.py", *sorted(solvers.glob("_compiled/*.py"))]:
        checksum.update(source.read_bytes())
    checksum.update(bundle)
    return checksum.digest()


def _cache_in(kernel: Any, folder: Path) -> None:
    """numba has one setting for its cache folder, which the user's own code may rely on."""
    from numba.core import config

    settings: Any = config
    with _numba_settings_lock:
        usual, settings.CACHE_DIR = settings.CACHE_DIR, str(folder)
        try:
            kernel.enable_caching()
        finally:
            settings.CACHE_DIR = usual


def _compile(kernel: Any, signature: str) -> None:
    if not kernel.signatures:
        kernel.compile(f"({signature})")
        kernel.disable_compile()


def _build_bundle(name: str, folder: Path) -> bytes:
    tables = build(name, folder, lambda: _tell_parent(b"\n"))
    code = {_CODE + file.name: np.fromfile(file, np.uint8) for file in folder.rglob("*.nb?")}
    arrays: Tables = tables | code
    bundle = io.BytesIO()
    np.savez(bundle, **arrays)
    return bundle.getvalue()


def _tell_parent(news: bytes) -> None:
    """The parent may have run out of time and gone. The work is worth finishing all the same."""
    with contextlib.suppress(OSError), open(1, "wb", closefd=False) as pipe:
        pipe.write(news)


@contextlib.contextmanager
def _one_builder_at_a_time(name: str) -> Iterator[None]:
    """The system lifts this lock however its holder ends. Without one, work is only repeated."""
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(_path(name).with_suffix(".lock").open("ab"))
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)
        yield


if __name__ == "__main__":
    try:
        _tell_parent(fetch(sys.argv[1], Path(sys.argv[2])))
    finally:
        shutil.rmtree(sys.argv[2], ignore_errors=True)
