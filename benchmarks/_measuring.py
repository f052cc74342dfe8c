"""What the solvers' benchmarks share. Times are CPU seconds, which a busy machine upsets least."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar
from unittest import mock

from puzzlelib.solvers._compiled import warm_up

Result = TypeVar("Result")


def timed(
    function: Callable[..., Result], *args: object, **options: object
) -> tuple[Result, float]:
    start = time.process_time()
    result = function(*args, **options)
    return result, time.process_time() - start


@contextlib.contextmanager
def without_numba() -> Iterator[None]:
    """Meanwhile the solvers answer as they do where numba is not installed."""
    with mock.patch.multiple(warm_up, _warm_ups={}, find_spec=lambda name: None):
        yield


def output_of(python: str, program: str, *args: object, **environment: str) -> list[str]:
    """The words on the last line that a program prints, in another interpreter."""
    finished = subprocess.run(
        [python, "-c", program, *map(str, args)],
        env={**os.environ, **environment},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return finished.stdout.splitlines()[-1].split()


_FIRST_CALL = """
import resource, sys, time
from puzzlelib import Board, Grid, best_move, solve
{call}
own, builder = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
unit = 1 if sys.platform == "darwin" else 1024
print(sum(own[:2] + builder[:2]), own.ru_maxrss * unit, builder.ru_maxrss * unit)
"""


def report_start(call: str) -> None:
    """A whole new process that makes one call: with an empty cache, then with the cache filled."""
    with tempfile.TemporaryDirectory() as home:
        for cache in ("cold", "warm"):
            words = output_of(sys.executable, _FIRST_CALL.format(call=call), PUZZLELIB_CACHE=home)
            seconds, own, builder = map(float, words)
            stored = sum(file.stat().st_size for file in Path(home).rglob("*"))
            print(
                f"{call}, {cache}: {seconds:.1f} s, peak memory {own / 1e6:.0f} MB "
                f"(builder {builder / 1e6:.0f} MB), cache {stored / 1e6:.1f} MB"
            )
