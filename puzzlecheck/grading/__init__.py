"""Mark what a class hands in. `run` takes the parts in this order.

`finding` and `unpacking` list the files, `students` says whose they are, and `reading` makes a
`submission` of each, with its `neighbours`. `syllabus` says which `exercises` count, and `planning`
which `statements` to run. `marking` runs them in a `child` process, `inside` which the `examiner`
checks. The `marks` go to the `summary`, the `sheet`, the `gradebook`, the `feedback` and `report`.
"""
