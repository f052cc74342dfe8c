"""matplotlib is fetched for the first figure, which may be drawn under the guard."""

import time
from http.server import SimpleHTTPRequestHandler

import pytest
from site_driver import PYODIDE

from puzzlelib.widgets._explorer import _PATIENCE_SECONDS


@pytest.mark.skipif(not PYODIDE, reason="only a bundled Pyodide can be slowed down")
def test_a_slow_download_is_no_endless_loop(tab, monkeypatch):
    send_head, fetched = SimpleHTTPRequestHandler.send_head, []

    def slowly(handler):
        if "matplotlib-3" in handler.path:
            fetched.append(handler.path)
            time.sleep(_PATIENCE_SECONDS + 1)
        return send_head(handler)

    monkeypatch.setattr(SimpleHTTPRequestHandler, "send_head", slowly)
    tab.python("from puzzlelib.figures import figure\nfrom puzzlelib.widgets import explore")
    assert fetched == []
    shown = tab.python("print(repr(explore(lambda n: figure('Axes')[0], n=range(3))._frame))")
    assert (shown, len(fetched)) == ("Figure: Axes", 1)
