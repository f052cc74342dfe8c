"""Is this answer right, and if not, where is it wrong? It checks and marks any Python exercise.

>>> @declare(task="Return the word backwards.", cases=[("stop",), ("",)])
... def my_backwards(word):
...     return word[::-1]
>>> Exercise("backwards").check(lambda word: word).passed
False

To read the package, follow one answer: `declaring`, `exercise`, `checking`, `judging`, `guard`.
"""

from .cards.result import Result
from .declaring import Mistake, Wrong, declare
from .exercise import Exercise

__all__ = ["Exercise", "Mistake", "Result", "Wrong", "declare"]
