"""What ordinary Python code does to the world outside it, as its audit events tell.

This imports nothing of the checker's, so that a Python with no packages can load it.
"""

import os
from collections.abc import Sequence
from typing import Any

_OPENS_TO_WRITE = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_LISTS = {"os.listdir", "os.scandir"}
# Each with the number of its first arguments that are paths.
_CHANGES = {
    **dict.fromkeys(["os.link", "os.rename", "os.symlink", "_winapi.CopyFile2"], 2),
    **dict.fromkeys(["os.mkdir", "os.remove", "os.rmdir", "os.truncate", "sqlite3.connect"], 1),
    **dict.fromkeys(["os.chflags", "os.chmod", "os.chown", "os.utime"], 1),
    **dict.fromkeys(["os.removexattr", "os.setxattr", "_winapi.CreateFile"], 1),
}
_ACTIONS = {
    event: action
    for action, events in {
        "start a program": "subprocess.Popen os.exec os.fork os.forkpty os.posix_spawn os.spawn "
        "os.startfile os.system _posixsubprocess.fork_exec _winapi.CreateProcess",
        "use the network": "socket.bind socket.connect socket.getaddrinfo socket.gethostbyaddr "
        "socket.gethostbyname socket.getnameinfo socket.sendmsg socket.sendto",
        "signal a process": "os.kill os.killpg resource.prlimit _winapi.TerminateProcess",
        "change the registry": "winreg.CreateKey winreg.DeleteKey winreg.DeleteValue "
        "winreg.SetValue",
    }.items()
    for event in events.split()
}
EVENTS = frozenset({"open", *_LISTS, *_CHANGES, *_ACTIONS})


def refused(
    event: str,
    arguments: tuple[Any, ...],
    *,
    writable: Sequence[str] = (),
    readable: Sequence[str] | None = None,
) -> str | None:
    """Words such as "write to 'a.txt'", if this event is not allowed.

    Files may change only under the real paths in `writable`. They may be read there and under
    those in `readable`, or anywhere if that is None.
    """
    if event in _CHANGES or (event == "open" and arguments[2] & _OPENS_TO_WRITE):
        return _outside("write to", arguments[: _CHANGES.get(event, 1)], writable)
    if readable is not None and (event == "open" or event in _LISTS):
        return _outside("read", arguments[:1], [*writable, *readable])
    return _ACTIONS.get(event)


def _outside(verb: str, paths: Sequence[Any], places: Sequence[str]) -> str | None:
    roots = tuple(os.path.normcase(os.path.join(place, "")) for place in places)
    for path in paths:
        if isinstance(path, int) or path in (os.devnull, ":memory:"):  # a number is an open file
            continue
        name = os.fsdecode(path or ".")
        if not os.path.normcase(os.path.join(os.path.realpath(name), "")).startswith(roots):
            return f"{verb} {name!r}"
    return None
