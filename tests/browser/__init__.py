"""A package, so that the browser closes after it: its event loop would block the grader's."""
