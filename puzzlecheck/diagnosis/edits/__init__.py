"""The small edits that might mend an answer. A slip that `traps` names needs none."""

from ..program import Edit
from ..recording import Recording
from .draft import Draft
from .expressions import expression_edits
from .statements import statement_edits

# The likelier slips come first, so that of two edits that pass, the more natural one is found.
SLIPS = {
    "result": "Look at what becomes of the value that it works out.",
    "remove": "`remove` takes out the first item that is equal, wherever that stands.",
    "unused": "Look at the names in it.",
    "range": "Look at how far the loop goes.",
    "jump": "Look at when the loop goes on, and when it stops.",
    "comparison": "Look at the comparison.",
    "operator": "Look at the arithmetic.",
    "size": "Look for a value that is too large or too small.",
    "logic": "Look at how its conditions are joined.",
    "keyword": "Look at the word that it starts with.",
    "name": "Look at the names in it.",
    "number": "Look at the numbers in it.",
    "indentation": "Look at its indentation.",
    "order": "Look at the order of its parts.",
    "call": "Look at the call.",
    "brackets": "Look at the brackets.",
    "by one": "Look for a value that should be one more or one less.",
    "place": "Look at where it stands among the other lines.",
    "value": "Look at the value that it uses.",
    "condition": "Look at the condition.",
    "purpose": "Look at what it does.",
    "missing": "Look for a step that is missing.",
}
STRAINED = {"size", "by one", "value", "condition", "purpose", "missing"}  # may pass by accident
RANK = {slip: rank for rank, slip in enumerate(SLIPS)}


def edits(run: Recording) -> list[Edit]:
    """Every edit that could change what the recorded run did, likeliest first."""
    drafts = [Draft(run, source) for source in run.program.sources]
    found = [edit for item in drafts for edit in [*expression_edits(item), *statement_edits(item)]]
    different: dict[str, Edit] = {}
    for edit in sorted(found, key=_likelihood):
        different.setdefault(edit.text, edit)
    return list(different.values())


def _likelihood(edit: Edit) -> tuple[int, int]:
    """An amount can be put right at any step of its working, and people do it at the last."""
    line = edit.culprit.lineno
    return RANK[edit.slip], -line if edit.slip in ("size", "by one") else line
