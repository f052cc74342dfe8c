"""Mark what a class hands in, for `puzzlelib grade`. `_run` takes the parts in this order.

`_finding` and `_unpacking` list the files, `_students` says whose they are, and `_reading` makes
submissions of them. `_syllabus` says which `_exercises` count, and `_planning` what code to run.
`_marking` runs it in a `_kernel`, where `_inside` does the checking, and `_copies` adds notes.
The marks go to the `_report`, the `_sheet`, the `_feedback`, and the `_gradebook`'s `_export`.
"""
