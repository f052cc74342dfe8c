"""Mark what a class hands in. `run` takes the parts in this order.

`finding` and `unpacking` list the files, `students` says whose they are, and `reading` makes
submissions of them. `syllabus` says which `exercises` count, and `planning` what code to run.
`marking` runs it in a `child` process, where `inside` does the checking.
The `marks` go to the `summary`, the `sheet`, the `feedback`, and the `gradebook`'s `export`.
"""
