"""Jupyter's stop button ends each long call of ours, and the kernel goes on working."""

import subprocess
import time

import pytest
from jupyter_client.manager import start_new_kernel

SET_UP = """
from puzzlelib import *
from puzzlelib.exercises import Exercise
from puzzlelib.widgets import explore

def forever(*_, **__):
    while True:
        pass
"""


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel(startup_timeout=200, stderr=subprocess.DEVNULL)
    assert client.execute_interactive(SET_UP)["content"]["status"] == "ok"
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize(
    "call",
    [
        "solve(Board.random(32, seed=0))",
        "best_move(Grid.random(seed=0))",
        "Exercise('slide_line').check(forever)",
        "explore(forever)",
    ],
)
def test_a_long_call_is_interrupted_and_leaves_the_kernel_whole(kernel, call):
    manager, client = kernel

    def press_stop(message):
        if message["msg_type"] == "stream":
            time.sleep(0.3)
            manager.interrupt_kernel()

    cell = f"print('begun', flush=True)\nwhile True: {call}"
    reply = client.execute_interactive(cell, output_hook=press_stop, stop_on_error=False)
    assert reply["content"]["ename"] == "KeyboardInterrupt"
    outputs = []
    cell = "print(solve(Board.parse('1 2/_ 3')), Exercise('slide_line').check(list).passed)"
    client.execute_interactive(cell, output_hook=outputs.append)
    assert "".join(output["content"].get("text", "") for output in outputs) == "[3] False\n"
