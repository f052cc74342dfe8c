"""The first promise: what the manual or a lesson shows stays, with the same arguments.

public_api.txt lists it. A line that has been released may gain an optional argument, and
is never taken away. `python tests/test_public_api.py` prints the list as it is now.
"""

import contextlib
import inspect
import io
import re
from importlib import import_module
from pathlib import Path

import puzzlecheck
import puzzlelib
from puzzlecheck.declaring import DECLARED
from puzzlelib import exercises
from puzzlelib.cli import main

PINNED = Path(__file__).with_name("public_api.txt")
MANUAL = (PINNED.parent.parent / "docs" / "api.md").read_text(encoding="utf-8")
SHOWN_AT_THE_TOP_ALONE = (puzzlelib.Board, puzzlelib.Game, puzzlelib.Grid, puzzlelib.Position)


def public_modules():
    entries = Path(puzzlelib.__file__).parent.glob("[a-z]*")
    names = [path.stem for path in entries if path.suffix == ".py" or any(path.glob("*.py"))]
    modules = [import_module(f"puzzlelib.{name}") for name in sorted({*names} - {"cli"})]
    return [puzzlelib, *modules, puzzlecheck]


def arguments(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [item.replace(annotation=item.empty) for item in parameters if item.name != "self"]
    return str(inspect.Signature(bare))


def is_shown(member):
    return re.search(rf"`\.?{member}[`(]", MANUAL)


def describe_class(name, kind):
    if issubclass(kind, Exception):
        return [f"{name}: {kind.__base__.__name__}"]
    fields = getattr(kind, "__dataclass_fields__", [])
    members = {*dir(kind), *fields} - {*dir(kind.__base__)}
    members = sorted(member for member in members if member[0] != "_" and is_shown(member))
    is_made_by_users = kind.__name__ not in ("Result", "Score")
    lines = [name + arguments(kind.__init__) * is_made_by_users]
    for member in members:
        value = getattr(kind, member, None)
        lines.append(f"{name}.{member}{arguments(value) if callable(value) else ''}")
    return lines


def describe_library():
    lines, first_names = [], {}
    for module in public_modules():
        for short_name in sorted(module.__all__):
            name, value = f"{module.__name__}.{short_name}", getattr(module, short_name)
            if not callable(value):
                lines.append(f"{name}: {', '.join(value)}")
            elif first_names.setdefault(value, name) != name:
                if value not in SHOWN_AT_THE_TOP_ALONE:
                    lines.append(f"{name} is {first_names[value]}")
            elif inspect.isclass(value):
                lines += describe_class(name, value)
            else:
                lines.append(name + arguments(value))
    return lines


def describe_exercises():
    return [f"exercise {name}{arguments(DECLARED[name].solution)}" for name in exercises.names()]


def help_of(*words):
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        main([*words, "--help"])
    return printed.getvalue()


def describe_commands():
    lines = []
    for command in ["", *sorted(re.findall(r"(?m)^    (\w+)  ", help_of()))]:
        flags = sorted(re.findall(r"(?m)^  (--[\w-]+)", help_of(*command.split())))
        lines.append(" ".join(["command puzzlelib", *command.split(), *flags]))
    return lines


def describe_all():
    return describe_library() + describe_exercises() + describe_commands()


def test_the_public_names_and_signatures_are_the_pinned_ones():
    assert describe_all() == PINNED.read_text(encoding="utf-8").splitlines()


def test_the_manual_mentions_every_public_name():
    names = {re.match(r"[\w.]+", line)[0] for line in describe_library()}
    short_names = {name.rpartition(".")[2] for name in names}
    assert {name for name in short_names if not re.search(rf"\b{name}\b", MANUAL)} == set()


if __name__ == "__main__":
    print("\n".join(describe_all()))
