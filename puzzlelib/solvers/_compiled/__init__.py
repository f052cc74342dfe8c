"""The searches that numba compiles. Use one only after `warm_up` has handed over its tables.

Each search module has `KERNELS`, the compiled functions that Python calls, with the types of their
arguments, and `TABLES`, the functions that build the arrays worth keeping between runs.

A kernel lets other threads run but cannot be interrupted, so a long search is many short calls.
Busy loops cast their indexes to unsigned, which spares numba its test for a negative index.
"""
