"""The searches that need only numpy, and what `_compiled` shares with them.

They keep a whole depth of a search in arrays, so that numpy does the looping.
"""
