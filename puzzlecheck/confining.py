"""Keep a process that runs a hand-in away from the rest of the computer.

An audit hook refuses what ordinary Python code tries, in words that name the action. On Linux,
Landlock also holds for code that goes round Python. Like `refusals`, this needs no other part of
the checker.
"""

import contextlib
import os
import site
import sys
import sysconfig
from collections.abc import Sequence
from typing import Any

from .refusals import EVENTS, refused

_LARGEST_FILE = 2**28
_KEPT = ("SYSTEMROOT", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "PYTHONHOME")
_HOMES = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")
# What Python and its packages load from the system: libraries, fonts, and facts of the processor.
_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share", "/nix/store", "/System/Library/Fonts", "/etc/mime.types"),
    *("/dev/urandom", "/proc/cpuinfo", "/proc/self", "/sys/devices/system/cpu"),
)


def environment(home: str) -> dict[str, str]:
    """The variables for a confined Python: only those that it needs to start."""
    kept = {name: os.environ[name] for name in _KEPT if name in os.environ}
    return kept | dict.fromkeys(_HOMES, home) | {"PYTHONUSERBASE": site.getuserbase()}


def installation() -> list[str]:
    """Python and its packages. Not all of `sys.prefix`, which may be where the teacher works."""
    own = [
        os.path.join(top, name) for top in (sys.prefix, sys.base_prefix) for name in ("lib", "DLLs")
    ]
    packages = [*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")]
    own += filter(os.path.isabs, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    return [*own, *(path for path in packages if path not in (sys.prefix, sys.base_prefix))]


def confine(home: str, readable: Sequence[str]) -> None:
    """From now on, this process writes only in `home`, and reads only there and in `readable`."""
    writable = [os.path.realpath(home)]
    readable = [os.path.realpath(path) for path in (*readable, *_SYSTEM) if os.path.exists(path)]
    if sys.platform == "linux":
        _ask_the_system(writable[0], readable)

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in EVENTS and (
            action := refused(event, arguments, writable=writable, readable=readable)
        ):
            raise PermissionError(f"code that is being marked may not {action}")

    sys.addaudithook(hook)


def _ask_the_system(home: str, readable: Sequence[str]) -> None:
    import resource

    from landlockpy import AccessFS, RestrictFlag, Ruleset, Scope, supported

    with contextlib.suppress(ValueError):  # the limit is lower already
        resource.setrlimit(resource.RLIMIT_FSIZE, (_LARGEST_FILE,) * 2)
    if not supported():
        return
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        devices = AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK
        rules.allow_path(home, rules.handled_fs & ~(AccessFS.EXECUTE | devices))
        rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        for path in readable:
            listing = AccessFS.READ_DIR if os.path.isdir(path) else AccessFS.NONE
            rules.allow_path(path, AccessFS.READ_FILE | listing)
        rules.restrict(RestrictFlag.TSYNC)


def end_group(leader: int) -> None:
    """End whatever is left of a process that was started in a session of its own."""
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, 9)
