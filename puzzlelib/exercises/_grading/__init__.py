"""Mark returned notebooks, for `puzzlelib grade`.

`_finding` and `_reading` turn files into submissions, and `_planning` chooses the code to run.
`_marking` runs it in a `_kernel`, where `_inside` does the checking. `_sheet` and
`_report` give the marks.
"""
