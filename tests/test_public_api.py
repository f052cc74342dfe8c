"""The first promise: what was public in a release stays, with the same arguments.

public_api.txt lists it all. A line that has been released may gain an optional argument, and
is never taken away. `python tests/test_public_api.py` prints the list as it is now.
"""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import puzzlelib
from puzzlecheck.declaring import DECLARED
from puzzlelib import exercises

PINNED = Path(__file__).with_name("public_api.txt")
COMMANDS = ("", "fifteen", "grade", "lab", "progress", "solve")


def public_modules():
    entries = Path(puzzlelib.__file__).parent.glob("[a-z]*")
    names = [path.stem for path in entries if path.suffix == ".py" or any(path.glob("*.py"))]
    return [puzzlelib, *(import_module(f"puzzlelib.{name}") for name in sorted(names))]


def arguments(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [item.replace(annotation=item.empty) for item in parameters if item.name != "self"]
    return str(inspect.Signature(bare))


def describe_class(name, kind):
    if issubclass(kind, Exception):
        return [f"{name}: {kind.__base__.__name__}"]
    fields = getattr(kind, "__dataclass_fields__", [])
    members = sorted(member for member in {*dir(kind), *fields} if not member.startswith("_"))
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
                lines.append(f"{name} is {first_names[value]}")
            elif inspect.isclass(value):
                lines += describe_class(name, value)
            else:
                lines.append(name + arguments(value))
    return lines


def describe_exercises():
    return [f"exercise {name}{arguments(DECLARED[name].solution)}" for name in exercises.names()]


def describe_commands():
    lines = []
    for command in COMMANDS:
        call = [sys.executable, "-m", "puzzlelib", *command.split(), "--help"]
        text = subprocess.run(call, capture_output=True, text=True, check=True).stdout
        flags = sorted(re.findall(r"^  (--[\w-]+)", text, re.MULTILINE))
        lines.append(" ".join(["command puzzlelib", *command.split(), *flags]))
    return lines


def describe_all():
    return describe_library() + describe_exercises() + describe_commands()


def test_the_public_names_and_signatures_are_the_pinned_ones():
    assert describe_all() == PINNED.read_text(encoding="utf-8").splitlines()


def test_the_manual_mentions_every_public_name():
    manual = (PINNED.parent.parent / "docs" / "api.md").read_text(encoding="utf-8")
    names = {re.match(r"[\w.]+", line)[0] for line in describe_library()}
    short_names = {name.rpartition(".")[2] for name in names if ".cli." not in name}
    assert {name for name in short_names if not re.search(rf"\b{name}\b", manual)} == set()


if __name__ == "__main__":
    print("\n".join(describe_all()))
