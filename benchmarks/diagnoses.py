"""How often the checker points at the right line of a wrong answer.

python benchmarks/diagnoses.py [FILE ...] [--cards]

In a file, each answer is under `## lesson exercise label`, and `# BUG` ends each faulty line.
`# ALSO` ends a line at which the same bug could as well be mended.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests" / "puzzlecheck"))

from learners import answer, declare_list_exercises, read_answers  # noqa: E402

from puzzlecheck import checking  # noqa: E402
from puzzlelib.exercises import Exercise  # noqa: E402


def measure(path: Path, *, shows_cards: bool) -> None:
    entries, seconds = read_answers(path), []
    passed = named = labelled = right = fair = 0
    diagnose = checking.diagnose

    def timed(*arguments: object) -> object:
        started = time.process_time()
        found = diagnose(*arguments)
        seconds.append(time.process_time() - started)
        return found

    checking.diagnose = timed
    for entry in entries:
        result = Exercise(entry.exercise).check(answer(entry.exercise, entry.source))
        passed += result.passed
        named += result.line is not None
        labelled += bool(entry.faulty_lines) and result.line is not None
        right += result.line in entry.faulty_lines
        fair += result.line in entry.faulty_lines | entry.other_lines
        if shows_cards:
            took = 0 if result.passed else seconds[-1]
            lines = f"line {result.line} of {sorted(entry.faulty_lines)}, {took:.2f} s"
            print(f"## {entry.exercise}: {entry.label} ({lines})\n{result.message}\n")
    checking.diagnose = diagnose
    print(f"{path.name}: {len(entries)} answers, of which {passed} pass")
    print(f"  a line for {named} ({named / len(entries):.0%})")
    if labelled:
        print(f"  a faulty line for {right} ({right / len(entries):.0%})")
        print(f"  of the lines named, {right / labelled:.0%} are faulty")
        print(f"  counting ALSO lines too: {fair / len(entries):.0%} and {fair / labelled:.0%}")
    if seconds:
        ninth = statistics.quantiles(seconds, n=10)[-1]
        print(
            f"  seconds to diagnose: median {statistics.median(seconds):.2f}, "
            f"nine in ten under {ninth:.2f}, longest {max(seconds):.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--cards", action="store_true", help="print every card")
    arguments = parser.parse_args()
    declare_list_exercises()
    for path in arguments.files or sorted((ROOT / "benchmarks" / "answers").glob("*.txt")):
        measure(path, shows_cards=arguments.cards)


if __name__ == "__main__":
    main()
