"""The one timer. It needs no thread, since Python in a browser has none."""

import asyncio
from collections.abc import Callable


def later(seconds: float, action: Callable[[], object]) -> bool:
    """Have the kernel do this once it is idle. False outside a kernel, where nothing would."""
    try:
        asyncio.get_running_loop().call_later(seconds, action)
    except RuntimeError:
        return False
    return True
