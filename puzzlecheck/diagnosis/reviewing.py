"""Try an exercise's cases on small edits of its own solution, to see whether they are enough."""

import contextlib
import warnings

from ..judging import LESSON_SEED, Examination
from ..spec import Question, Spec
from .deriving import derived
from .edits import edits
from .isolation import isolated
from .meter import Meter, OutOfSteps
from .program import Program
from .recording import Recording

_BUDGET = 1_000_000


def weakness_of(spec: Spec) -> str:
    """Words on a wrong edit that passes every listed case, if one is found."""
    cases, hidden = spec.cases or [], spec.hidden_cases or []
    program = Program.read(spec.solution, None)
    if not (program and isinstance(cases, list) and isinstance(hidden, list)):
        return ""
    examination, meter = Examination(spec, LESSON_SEED), Meter(_BUDGET)
    known = [Question(spec.solver(), case) for case in cases + hidden]
    # A solution that cannot answer its own cases is reported by the check.
    with (
        isolated(spec.solution),
        contextlib.suppress(OutOfSteps, Exception),
        warnings.catch_warnings(action="ignore"),
    ):
        fresh = sorted(derived(spec, known), key=lambda question: question.size)
        run = Recording(program, examination, known, meter)
        for edit in edits(run) if fresh else ():
            function = edit.answer()
            if function is None or any(examination.ask(function, item, meter) for item in known):
                continue
            for question in fresh:
                failure = examination.ask(function, question, meter)
                if failure and not failure.crash:
                    return (
                        f"The cases of {spec.called} may let a wrong answer pass. With a small "
                        f"change at line {edit.culprit.lineno}, your solution passes them all, but "
                        f"is wrong for {spec.call_text(question.arguments)}. If that input belongs "
                        "to the task, add it to the cases."
                    )
    return ""
