"""A progress bar that leaves no trace, in a terminal or in a notebook."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

_LAYOUT = "{desc} |{bar:20}| {elapsed}"
_LAYOUT_WITHOUT_AN_END = "{desc}: {n:,} calls so far, {elapsed}"


@contextlib.contextmanager
def progress_bar(title: str, step_count: int | None) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with the number of steps done. Only the main thread shows a bar."""
    if threading.current_thread() is not threading.main_thread() or sys.stderr is None:
        yield lambda steps: None
        return
    from tqdm import tqdm

    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    with tqdm(
        desc=title,
        total=step_count,
        bar_format=_LAYOUT if step_count else _LAYOUT_WITHOUT_AN_END,
        file=_NotebookLine() if hasattr(shell, "kernel") else sys.stderr,
        disable=None,  # stay out of a log file or a pipe
        leave=False,
        miniters=0,
        mininterval=0.25,
    ) as bar:
        yield lambda steps: bar.update(min(steps, step_count or steps) - bar.n)


class _NotebookLine:
    """Looks like a terminal to tqdm, and shows its latest line in a notebook.

    The output starts empty, changes only by updates, and ends empty. So a cell's text is the same
    whether or not a bar was needed, both when it is saved and when nbval compares it.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        ipython: Any = import_module("IPython.display")
        self._output = ipython.display({}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        line = text.strip()
        self._output.update({"text/plain": line} if line else {}, raw=True)

    def flush(self) -> None:
        """Updates are sent at once."""
