"""Time `puzzlelib grade` against executing the same notebooks one by one with bare nbclient.

The notebooks are made from the lessons, taken in turn, with their outputs. Most answers are right,
some are wrong or left out, and some are tried out in a cell of the student's own. None hangs.
Times are by the clock, since grading runs in parallel, so use a quiet machine.
"""

import argparse
import csv
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from puzzlelib.exercises import Exercise
from puzzlelib.exercises._catalogue import find_spec, lessons_by_exercise
from puzzlelib.exercises._grading._exercises import find_lesson
from puzzlelib.solvers._compiled.warm_up import wait_for_tables
from puzzlelib.solvers._stopping import keep_going

LESSONS = Path(__file__).parent.parent / "notebooks"
ANSWERS = {"right": 75, "no return": 8, "misspelt name": 7, "left out": 10}  # in a hundred


def try_out(name: str, dice: random.Random) -> str:
    """A cell that calls the answer on a small input or, if none can be typed, asks for a hint."""
    spec = find_spec(name)
    arguments = repr(next(iter(spec.cases(dice)))) if spec.cases else ""
    if re.fullmatch(r"[-\d\s,()\[\]]+", arguments):
        return f"print(my_{name}{arguments})"
    return f"Exercise({name!r}).hint()"


def hand_in(lesson: str, path: Path, dice: random.Random) -> int:
    """Write one student's notebook, and give the score that it deserves."""
    notebook = nbformat.read(LESSONS / f"{lesson}.ipynb", as_version=4)
    cells, score = [], 0
    for cell in notebook.cells:
        cells.append(cell)
        starter = cell.cell_type == "code" and re.search(
            r"(?m)^(?:def|class) my_(\w+)", cell.source
        )
        if not starter:
            continue
        name, (kind,) = starter[1], dice.choices([*ANSWERS], [*ANSWERS.values()])
        if kind == "right":
            cell.source = str(Exercise(name).solution())
            score += 1
        elif kind != "left out":
            body = "print('got here')" if kind == "no return" else "return anwser"
            cell.source = f"def {find_spec(name).heading}:\n    {body}"
        if dice.random() < 0.5:
            cells.append(nbformat.v4.new_code_cell(try_out(name, dice)))
    notebook.cells = cells
    nbformat.write(notebook, path)
    return score


def time_grade(folder: Path, deserved: dict[str, int], options: list[str]) -> float:
    sheet = folder / "marks.csv"
    command = [sys.executable, "-m", "puzzlelib", "grade", folder, "--csv", sheet, *options]
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    seconds = time.perf_counter() - start
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        scores = {row["notebook"]: int(row["score"]) for row in csv.DictReader(file)}
    if scores != deserved:
        sys.exit(f"These marks are wrong: {sorted(scores.items() ^ deserved.items())}")
    return seconds


def time_nbclient(folder: Path) -> float:
    start = time.perf_counter()
    for path in sorted(folder.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        NotebookClient(notebook, allow_errors=True).execute(cwd=folder, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="notebooks (default: %(default)s)")
    parser.add_argument("--lesson", type=find_lesson, help="use only this lesson, such as 8")
    parser.add_argument("--jobs", help="passed to puzzlelib grade")
    arguments = parser.parse_args()
    lessons = [arguments.lesson] if arguments.lesson else sorted({*lessons_by_exercise().values()})
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as home:
        os.environ["PUZZLELIB_HOME"] = home
        for search in ("shortest", "beam", "bitboard"):  # so that neither side pays for compiling
            wait_for_tables(search, keep_going)
        folder = Path(home, "handed-in")
        folder.mkdir()
        deserved = {}
        for number in range(arguments.count):
            path = folder / f"{number:03}.ipynb"
            deserved[path.name] = hand_in(lessons[number % len(lessons)], path, dice)
        grading = time_grade(folder, deserved, ["--jobs", arguments.jobs] if arguments.jobs else [])
        print(f"{arguments.count} notebooks, {os.cpu_count()} cores, every score as deserved")
        print(f"puzzlelib grade: {grading:.1f} s", flush=True)
        executing = time_nbclient(folder)
        print(f"bare nbclient:   {executing:.1f} s")
        print(f"ratio: {grading / executing:.2f} (the aim is at most 0.75)")


if __name__ == "__main__":
    main()
