"""What grading finds out about a notebook."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .._result import NOT_ATTEMPTED, PASSED, Result


class Settings(NamedTuple):
    """How a run of the grader marks."""

    seed: int
    seconds: float  # for each statement that a student wrote
    in_full: bool  # will a learner read the diagnoses? Finding a line takes a moment


class Verdict(NamedTuple):
    """How an answer, or a statement, fared."""

    label: str  # a few fixed words, for counting a class's mistakes
    summary: str = ""
    details: str = ""  # for the learner: the input, and the answer that was expected

    @classmethod
    def of(cls, result: Result) -> "Verdict":
        if result._label == NOT_ATTEMPTED:
            return cls(NOT_ATTEMPTED)
        summary = result._problem.partition("\n")[0] or result._summary
        return cls(result._label, summary, result.message)

    @property
    def passed(self) -> bool:
        return self.label == PASSED


@dataclass
class Marks:
    """One notebook's verdicts by exercise, and notes on the file as a whole."""

    notebook: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> int:
        return sum(verdict.passed for verdict in self.verdicts.values())
