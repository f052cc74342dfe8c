"""Make every small edit of every solution, and list those that still pass its check.

python benchmarks/surviving_edits.py [EXERCISE ...]

Each line that this prints must be another right answer. If one is not, the exercise lacks a case.
"""

import ast
import difflib
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "puzzlecheck"))

from learners import run_cell

from puzzlecheck import guard
from puzzlecheck.classes import methods_to_examine
from puzzlecheck.declaring import DECLARED
from puzzlecheck.diagnosis.edits import edits
from puzzlecheck.diagnosis.meter import Meter
from puzzlecheck.diagnosis.program import Program
from puzzlecheck.diagnosis.recording import Recording
from puzzlecheck.judging import LESSON_SEED, Examination
from puzzlelib.exercises import Exercise, names


def survivors(name: str, tally: list[int]) -> Iterator[str]:
    spec, solution = DECLARED[name], run_cell(Exercise(name).solution())[f"my_{name}"]
    parts = methods_to_examine(spec, solution) if spec.members else [(spec, solution)]
    # A method that is examined twice meets all of its cases the second time.
    for function, part in {function: part for part, function in parts}.items():
        yield from _survivors_of(function, Examination(part, LESSON_SEED), tally)


def _survivors_of(solution: object, examination: Examination, tally: list[int]) -> Iterator[str]:
    meter = Meter(10**15, 10**7)
    examination.run(solution)
    questions = examination.questions or list(examination.latest)
    run = Recording(Program.read(solution, None), examination, questions[:60], meter)
    (source,) = run.program.sources
    original, seen = ast.unparse(source.tree), set()
    probes = list(examination.questions[:: len(questions) // 20 + 1])
    for edit in edits(run):
        meter = Meter(10**15, 200_000 if examination.spec.trial else None)  # the clock stops it too
        if (function := edit.answer()) is None:
            continue
        text = ast.unparse(edit.result().sources[0].tree)
        if text == original or text in seen:
            continue
        seen.add(text)
        tally[0] += 1
        if any(examination.ask(function, item, meter) for item in probes):
            continue
        if examination.spec.trial and not _starts_well(examination, function, meter):
            continue
        if isinstance(examination.run(function), str):
            tally[1] += 1
            yield _changed_words(original, text)


def _starts_well(examination: Examination, function: object, meter: Meter) -> bool:
    """Spare the guard's two seconds for each edit that loops for ever."""
    failures = [
        examination.attempt(function, q.again(), meter)[1] for q in [*examination.latest][:2]
    ]
    return not any(item and item.wrong.label == guard.ENDLESS for item in failures)


def _changed_words(before: str, after: str) -> str:
    old, new = (re.findall(r"\n *|\w+|[^\w\n]", text) for text in (before, after))
    changes = [
        c for c in difflib.SequenceMatcher(None, old, new, False).get_opcodes() if c[0] != "equal"
    ]
    start, end, new_end = max(changes[0][1] - 5, 0), changes[-1][2] + 4, changes[-1][4] + 4
    texts = "".join(old[start:end]), "".join(new[start:new_end])
    return "  =>  ".join(
        re.sub(r"\n( *)", lambda m: f" ⏎{len(m[1]) // 4} ", text) for text in texts
    )


def main() -> None:
    warnings.simplefilter("ignore")
    tally = [0, 0]
    for name in sys.argv[1:] or names():
        for change in survivors(name, tally):
            print(f"{name}: {change}", flush=True)
    print(f"{tally[1]:,} of {tally[0]:,} edits pass")


if __name__ == "__main__":
    main()
