"""What grading finds out about a notebook."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .._result import PASSED


class Verdict(NamedTuple):
    """How an answer, or a statement, fared."""

    label: str  # a few fixed words, for counting a class's mistakes
    summary: str = ""
    details: str = ""  # for the learner: the input, and the answer that was expected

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
