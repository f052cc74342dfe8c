"""All that Python does differently in a browser. Only the site's kernels import this.

`site/kernel.js` calls `start`, and the menu in `site/extension` calls the last three functions.
"""

import base64
import contextlib
import ctypes
import dataclasses
import io
import json
import linecache
import shlex
import signal
import sys
import sysconfig
import tempfile
import time
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin

from puzzlecheck import guard, watching
from puzzlecheck.cards.result import NOT_ATTEMPTED
from puzzlecheck.checking import check
from puzzlecheck.encoding import decode
from puzzlecheck.files import check_is_file, tidy_path

from ..history import store
from ..history.records import replace_games, rows_by_game
from ._handing_out import keep, outdated, update

js, pyodide, host = map(import_module, ("js", "pyodide_js", "puzzlelib_host"))
_c = ctypes.PyDLL(None)

_DRIVE = Path("/drive")  # the files that JupyterLite shows
_GAMES = ".games.json"
_MOST_UNPACKED_BYTES = 200 * 10**6
_STACK_BYTES = 120_000  # Chromium gave out at 207,000
_FAIR_BYTES = 2**29
_LARGE_LIBRARIES = {"matplotlib", "numpy", "pillow_heif", "tqdm"}
_waits: list[float] = []  # the seconds of each download, which must not pass for an endless loop


def start() -> None:
    sys.meta_path.append(_Downloads)  # type: ignore[arg-type]
    # Or each search would look for it again, as far as the learner's folder, which is slow.
    sys.modules["numba"] = None  # type: ignore[assignment]
    signal.setitimer = _set_alarm
    time.sleep = _sleep
    watching.work_clock = lambda: time.monotonic() - sum(_waits)
    watching.used_bytes = _used_bytes
    warnings.filterwarnings("ignore", "tqdm:disabling monitor")  # which is a thread
    store.around_use = _games.shared
    shell = import_module("IPython").get_ipython()
    shell.system = _run_command
    _let_tagged_errors_pass(shell)
    shell.events.register("pre_run_cell", _limit_stack)


def _fetch(address: str) -> bytes:
    """A worker may wait for a request, which it cannot do for a promise in every browser."""
    request = js.XMLHttpRequest.new()
    request.open("GET", address, False)
    request.responseType = "arraybuffer"
    host.alarm.start(0, 0)
    started = time.monotonic()
    with contextlib.suppress(Exception):
        request.send()
    _waits.append(time.monotonic() - started)
    host.alarm.start(*_alarm)
    if request.status != 200:
        raise OSError(f"{address} could not be downloaded. Check your connection, and try again.")
    return bytes(request.response.to_bytes())


class _Downloads:
    """Fetches a large library at its first import. Pyodide sees only the imports in a cell."""

    @classmethod
    def find_spec(cls, module: str, *_: object) -> object:
        if module in ("matplotlib", "numpy"):  # each takes seconds, with nothing else to see
            host.announce(module)
        if module in _LARGE_LIBRARIES and cls.install(module.replace("_", "-")):
            invalidate_caches()
            return import_module("importlib.machinery").PathFinder.find_spec(module)
        return None

    @classmethod
    def install(cls, name: str) -> bool:
        package = getattr(pyodide.lockfile.packages, name, None)
        if package is None or hasattr(pyodide.loadedPackages, package.name):
            return False
        for needed in package.depends:
            cls.install(needed.lower().replace("_", "-"))
        wheel = _fetch(urljoin(pyodide.lockfileBaseUrl, package.file_name))
        zipfile.ZipFile(io.BytesIO(wheel)).extractall(sysconfig.get_path("purelib"))
        setattr(pyodide.loadedPackages, package.name, "default channel")
        return True


_alarm = (0.0, 0.0)


def _set_alarm(_: int, seconds: float, interval: float = 0) -> tuple[float, float]:
    """Pyodide's own `setitimer` rings only while no Python runs."""
    global _alarm
    before, _alarm = _alarm, (seconds, interval)
    host.alarm.start(seconds, interval)
    _limit_stack()  # a board's call of a learner's function is in no cell
    return before


def _limit_stack(_: object = None) -> None:
    """Have calls through C, as with `@cache`, raise RecursionError before they end the kernel."""
    lowest = _c.emscripten_stack_get_current() - _STACK_BYTES
    size = _c.emscripten_stack_get_base() - lowest
    _c.PyUnstable_ThreadState_SetStackProtection(_c.PyThreadState_Get(), lowest, size)


def _sleep(seconds: Any, /) -> None:
    """Wait in Python, where the alarm is heard."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def _used_bytes() -> int:
    """The top of the heap never comes down, so past a fair size each byte counts many times."""
    top: int = _c.sbrk(0) % 2**32
    return top + 16 * max(0, top - _FAIR_BYTES)


def _let_tagged_errors_pass(shell: Any) -> None:
    """JupyterLite would end Run All even at a cell that is tagged as raising an error."""
    report = shell._showtraceback  # what IPython leaves for a kernel to replace

    def show(kind: object, error: object, lines: list[str]) -> None:
        if "raises-exception" in shell.kernel.get_parent()["metadata"].get("tags", []):
            print("\n".join(lines), file=sys.stderr)
        else:
            report(kind, error, lines)

    shell._showtraceback = show


def _run_command(command: str) -> None:
    """Stands in for the shell that `!command` would start."""
    match shlex.split(command):
        case ["puzzlelib", "grade", name] if name.endswith(".py"):
            _check_project(name)
        case _:
            print("That needs a terminal, and there is none here. `%run FILE.py` runs a program.")


def _check_project(name: str) -> None:
    """Check a project's functions here in the kernel, as `puzzlelib grade` would elsewhere."""
    from IPython.display import display

    import_module("puzzlelib.exercises")
    from puzzlecheck.projects import project_of

    try:
        check_is_file(path := tidy_path(name).absolute(), "a project")
    except OSError as error:
        return print(error)
    if not (project := project_of(name, source := decode(path.read_bytes()))):
        return print(f"{name} is not one of the projects. Give a file from the folder projects.")
    linecache.cache[str(path)] = (len(source), None, source.splitlines(True), str(path))
    space = {"__name__": path.stem}
    if problem := guard.call(lambda: exec(compile(source, path, "exec"), space)).problem:
        return print(f"{name} cannot be run. {problem}")
    for function, spec in project.stages.items():
        card = check(spec, space[function], seed="project") if function in space else None
        if card is None or card.label == NOT_ATTEMPTED:
            print(f"{function}: not attempted.")
        else:
            print(f"{function}:")
            display(dataclasses.replace(card, offer=""))  # type: ignore[no-untyped-call]
    print(f"Checking the whole game needs a terminal. To play it here, run: %run {name}")


class _Games:
    """Keeps the store in IndexedDB, a record for each game. The SQLite file is only in memory."""

    def __init__(self) -> None:
        self.records: dict[str, Any] = {}

    @contextlib.contextmanager
    def shared(self, write: bool) -> Iterator[None]:
        """Take in what other tabs have stored, and afterwards store what this use has changed."""
        news = json.loads(host.games.takeNews())
        self.take_in({game: json.loads(text or "{}") for game, text in news.items()})
        yield
        if write:
            rows = store.use(rows_by_game)
            for game in {*rows, *self.records}:
                if rows.get(game) != self.records.get(game, {}).get("tables"):
                    record = {"version": store.VERSION, "at": time.time(), "tables": rows.get(game)}
                    self.put(game, record if game in rows else {})

    def put(self, game: str, record: dict[str, Any]) -> None:
        self.records[game] = record
        host.games.put(game, json.dumps(record) if record else "")

    def take_in(self, records: dict[str, Any]) -> None:
        if games := {game: record.get("tables", {}) for game, record in records.items()}:
            self.records |= records
            store.use(lambda database: replace_games(database, games), write=True)


_games = _Games()


def pack() -> str:
    """The learner's files and games, as a zip file in base 64."""
    store.use(bool)  # which takes in the games
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as work:
        work.writestr(_GAMES, json.dumps(_games.records))
        for path in _DRIVE.rglob("[!.]*"):
            if path.is_file() and "__pycache__" not in path.parts:
                work.writestr(str(path.relative_to(_DRIVE)), path.read_bytes())
    return base64.b64encode(file.getvalue()).decode()


def unpack(packed: str) -> str:
    """Bring back what `pack` gave. A file that it replaces is kept, and so is a later game."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            work = zipfile.ZipFile(io.BytesIO(base64.b64decode(packed)))
            if sum(member.file_size for member in work.infolist()) > _MOST_UNPACKED_BYTES:
                raise ValueError("That zip file is over the limit of 200 MB unpacked.")
            work.extractall(scratch)
        except zipfile.BadZipFile:
            raise ValueError("That is no zip file. Choose your my-lessons.zip.") from None
        notebooks = sorted(Path(scratch).rglob("[!.]*.ipynb"), key=lambda path: len(path.parts))
        if not notebooks:
            raise ValueError("That zip file has no lessons. Choose your my-lessons.zip.")
        folder, replaced = notebooks[0].parent, 0
        for path in filter(Path.is_file, folder.rglob("[!.]*")):
            own, data = _DRIVE / path.relative_to(folder), path.read_bytes()
            if own.exists() and own.read_bytes() == data:
                continue
            if own.exists():
                keep(own, _DRIVE)
                replaced += 1
            own.parent.mkdir(parents=True, exist_ok=True)
            own.write_bytes(data)
        games = json.loads((folder / _GAMES).read_bytes()) if (folder / _GAMES).exists() else {}
    store.use(bool)
    here = defaultdict(dict, _games.records)
    later = {game: new for game, new in games.items() if new.get("at", 0) > here[game].get("at", 0)}
    _games.take_in(later)
    for game, record in later.items():
        _games.put(game, record)
    return "Your work is back." + " The files that it replaced are in before-update." * bool(
        replaced
    )


def update_lessons() -> str:
    """Bring in the editions that the site has now."""
    listing = json.loads(_fetch(f"{host.site}api/contents/all.json?{time.time()}"))["content"]
    problems: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        for name in (file["name"] for file in listing if file["name"].endswith(".ipynb")):
            Path(scratch, name).write_bytes(_fetch(f"{host.site}files/{quote(name)}?{time.time()}"))
        old = list(outdated(_DRIVE, Path(scratch), problems))
        for path in old:
            update(path, Path(scratch))
    done = "The lessons are updated, with your work in them. The old files are in before-update."
    return " ".join(problems) or (done if old else "Every lesson is the newest edition.")
