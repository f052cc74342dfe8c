"""Every Python that a test starts runs this first."""

import gc

gc.set_threshold(50_000)  # imports and searches make many objects, and few of them in cycles
