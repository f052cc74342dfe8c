"""Time `puzzlelib grade` against executing the same notebooks one by one with bare nbclient.

The notebooks are made from the lessons, taken in turn, with their outputs. Most answers are right,
some are wrong or left out, and some are tried out in a cell of the student's own. None hangs.
With --as-class they come as Canvas's zip file, each student with every lesson, and the run also
fills a gradebook and writes feedback. Nothing is then compared.
Times are by the clock, since grading runs in parallel, so use a quiet machine.
"""

import argparse
import csv
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from puzzlecheck.course import COURSE
from puzzlecheck.declaring import DECLARED
from puzzlecheck.grading.exercises import find_lesson
from puzzlelib import Board, Grid
from puzzlelib.exercises import Exercise
from puzzlelib.solvers import best_move, solve

LESSONS = Path(__file__).parent.parent / "notebooks"
ANSWERS = {"right": 75, "no return": 8, "misspelt name": 7, "left out": 10}  # in a hundred


def try_out(name: str, dice: random.Random) -> str:
    """A cell that calls the answer on a small input or, if none can be typed, asks for a hint."""
    spec = DECLARED[name]
    arguments = repr(next(iter(spec.cases(dice)), None)) if spec.cases else ""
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
            cell.source = f"def {DECLARED[name].heading}:\n    {body}"
        if dice.random() < 0.5:
            cells.append(nbformat.v4.new_code_cell(try_out(name, dice)))
    notebook.cells = cells
    nbformat.write(notebook, path)
    return score


def rows_of(sheet: Path) -> list[dict[str, str]]:
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def time_grade(source: Path, deserved: dict[str, int], options: list[str]) -> float:
    sheet = source.with_name("marks.csv")
    command = [sys.executable, "-m", "puzzlelib", "grade", source, "--csv", sheet, *options]
    start, work = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True, cwd=source.parent)
    seconds, work = time.perf_counter() - start, sum(os.times()[2:4]) - work
    scores = {row["notebook"]: int(row["score"]) for row in rows_of(sheet)}
    if scores != deserved:
        sys.exit(f"These marks are wrong: {sorted(scores.items() ^ deserved.items())}")
    print(f"{len(scores)} notebooks, {os.cpu_count()} cores, every score as deserved")
    print(f"puzzlelib grade: {seconds:.1f} s, {work / len(scores):.2f} CPU s each", flush=True)
    return seconds


def time_class(folder: Path, deserved: dict[str, int], out_of: int, options: list[str]) -> None:
    totals: Counter[str] = Counter()
    for name, score in deserved.items():
        totals[name.split("_")[1]] += score
    lines = ["Student,ID,Section,Lab (1)", f"Points Possible,,,{out_of}"]
    lines += [f"Sample {int(student) - 1000},{student},A," for student in totals]
    folder.with_name("export.csv").write_text("\n".join(lines))
    archive = Path(shutil.make_archive(str(folder), "zip", folder))
    time_grade(archive, deserved, [*options, "--gradebook=export.csv", "--feedback=returned"])
    rows = rows_of(folder.with_name("export-marked.csv"))[1:]
    if {row["ID"]: int(row["Lab (1)"]) for row in rows} != dict(totals):
        sys.exit("The gradebook is wrong.")
    print(f"{len(os.listdir(folder.with_name('returned')))} pages, and the gradebook is right")


def time_nbclient(folder: Path) -> float:
    start = time.perf_counter()
    for path in sorted(folder.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        NotebookClient(notebook, allow_errors=True).execute(cwd=folder, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="notebooks (default: %(default)s)")
    parser.add_argument("--lesson", type=find_lesson, nargs="+", help="only these, such as 7 8")
    parser.add_argument("--as-class", action="store_true", help="see above")
    parser.add_argument("--jobs", help="passed to puzzlelib grade")
    arguments = parser.parse_args()
    lessons = arguments.lesson or sorted({*COURSE.lessons_by_exercise.values()})
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as home:
        os.environ["PUZZLELIB_HOME"] = home
        if max(lessons) > "10":  # so that neither side pays for compiling
            solve(Board.random(4, seed=1))
            best_move(Grid.random(seed=1))
        folder = Path(home, "handed-in")
        folder.mkdir()
        deserved = {}
        for number in range(arguments.count):
            student, turn = divmod(number, len(lessons))
            path = folder / f"sample{student}_{1000 + student}_{5000 + number}_lab.ipynb"
            deserved[path.name] = hand_in(lessons[turn], path, dice)
        options = ["--jobs", arguments.jobs] if arguments.jobs else []
        if arguments.as_class:
            out_of = sum(lesson in lessons for lesson in COURSE.lessons_by_exercise.values())
            return time_class(folder, deserved, out_of, options)
        grading = time_grade(folder, deserved, options)
        executing = time_nbclient(folder)
        print(f"bare nbclient:   {executing:.1f} s")
        print(f"ratio: {grading / executing:.2f} (the aim is at most 0.75)")


if __name__ == "__main__":
    main()
