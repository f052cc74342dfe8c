"""The save file: JSON that names its format and version. docs/formats.md describes it.

The rules need the standard library only, so `puzzlecheck` is imported when a file is used.
"""

import json
import os
from collections.abc import Callable
from typing import Any, TypeVar

from .checks import brief, is_whole
from .errors import SaveFileError

FORMAT = "puzzlelib-save"
VERSION = 1
MAX_SAVE_BYTES = 20 * 1024 * 1024
MAX_STEPS = 1_000_000  # loading replays each, and keeps its position

Record = dict[str, Any]
PathName = str | os.PathLike[str]
_Loaded = TypeVar("_Loaded")

_FIELDS: dict[str, tuple[type, ...]] = {
    "kind": (str,),
    "start": (list,),
    "seed": (int, str),
    "position": (int,),
    "steps": (list,),
}


def write_save(name: PathName, record: Record) -> None:
    """Write a game's record, one field a line."""
    from puzzlecheck.files import tidy_path, write_atomically

    if len(record["steps"]) > MAX_STEPS:
        raise SaveFileError(f"This game is too long to save: the limit is {MAX_STEPS:,} steps.")
    lines = [
        f'  "{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in record.items()
    ]
    data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    if len(data) > MAX_SAVE_BYTES:
        raise SaveFileError("This game is too long to save: the limit for a save is 20 MB.")
    write_atomically(tidy_path(name), data)


def read_save(name: PathName, load: Callable[[object], _Loaded]) -> _Loaded:
    """What `load` makes of the JSON value in a file."""
    from puzzlecheck.encoding import decode
    from puzzlecheck.files import check_is_file, tidy_path

    check_is_file(path := tidy_path(name), "a saved game")
    try:
        if path.stat().st_size > MAX_SAVE_BYTES:
            raise SaveFileError("it is larger than the limit for a save, 20 MB.")
        with path.open("rb") as file:
            return load(_value_in(decode(file.read(MAX_SAVE_BYTES)).strip()))
    except SaveFileError as error:
        raise SaveFileError(f"Cannot load '{path}': {error}") from None


def _value_in(text: str) -> object:
    if not text:
        raise SaveFileError("it is empty. Try another copy.")
    try:
        return json.loads(text)
    except RecursionError:
        raise SaveFileError("it is nested far too deeply to be a saved game.") from None
    except ValueError as error:
        if not text.startswith("{"):
            raise SaveFileError("it is not a puzzlelib save. Game.save writes those.") from None
        place = f" near line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        damage = f"damaged{place}" if text.endswith("}") else "cut short (truncated)"
        raise SaveFileError(f"it is {damage}. Try another copy.") from None


def checked_record(record: object) -> Record:
    """The record, if it is in a format that this version reads and has all its fields."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise SaveFileError("it is not a puzzlelib save. Game.save writes those.")
    version: Any = record.get("version")
    if not is_whole(version) or version < 1:
        raise SaveFileError(f"its version, {brief(version)}, is not one that puzzlelib writes.")
    if version > VERSION:
        raise SaveFileError(
            f"a newer puzzlelib wrote it (format version {brief(version)}; this one reads up to "
            f"{VERSION}). Upgrade puzzlelib to open it."
        )
    for name, types in _FIELDS.items():
        if name not in record:
            raise SaveFileError(f"its '{name}' is missing.")
        if type(record[name]) not in types:
            raise SaveFileError(f"its '{name}' cannot be {brief(record[name])}.")
    if len(record["steps"]) > MAX_STEPS:
        raise SaveFileError(
            f"it has {len(record['steps']):,} steps, and the limit for a save is {MAX_STEPS:,}."
        )
    if not 0 <= record["position"] <= len(record["steps"]):
        raise SaveFileError(
            f"its undo position, {brief(record['position'])}, "
            f"is outside its {len(record['steps'])} steps."
        )
    return record
