"""Compare the two views, and a bare widget, side by side in real JupyterLab.

python benchmarks/board_views.py
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "browser"))

from lab_driver import chromium, expect, running_lab

PAINTS = 9
KEYS = 120

SETUP = '''
import anywidget, traitlets
from puzzlelib import Board, play

class Bare(anywidget.AnyWidget):
    """The least that a widget can do: a key goes to Python, and a number comes back."""
    _esm = """export default {render({model, el}) {
        el.innerHTML = "<div class=bare tabindex=0 data-lm-suppress-shortcuts>0</div>";
        el.firstChild.onkeydown = (event) => { event.preventDefault(); model.send({}); };
        model.on("change:count", () => { el.firstChild.textContent = model.get("count"); });
    }}"""
    count = traitlets.Int().tag(sync=True)

bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "count", bare.count + 1))
'''

# Both timers stop just after the frame in which the change was painted.
AFTER_PAINT = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));"
TIME_FIRST_PAINT = f"""async (index) => {{
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = index;
    const cell = notebook.activeCell.node;
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    while (cell.querySelectorAll(".pz-tray .pz-tile").length < 80) {{
        await new Promise((done) => setTimeout(done, 2));
    }}
    {AFTER_PAINT}
    return performance.now() - start;
}}"""
WATCH_NEXT_KEY = f"""(element) => {{
    element.focus();
    window.timing = new Promise((resolve) => {{
        let start;
        addEventListener("keydown", (event) => {{ start = event.timeStamp; }},
            {{capture: true, once: true}});
        new MutationObserver(async (_, observer) => {{
            observer.disconnect();
            {AFTER_PAINT}
            resolve(performance.now() - start);
        }}).observe(element, {{subtree: true, childList: true, attributeFilter: ["style"]}});
    }});
}}"""


def first_paints(lab, page):
    """From running the cell to 80 painted tiles, with the controls and Python's work included."""
    views = ("board", "buttons")
    cells = [f"play(Board.random(9, seed=1), picture='reef', view={view!r})" for view in views]
    notebook = lab.open(page, lab.write([SETUP, *cells]))
    notebook.run_all()
    expect(page.locator(".pz-tray")).to_have_count(2)
    times = {view: [] for view in views}
    for _ in range(PAINTS):
        for index, view in enumerate(views, 1):
            notebook.command("notebook:clear-all-cell-outputs")
            page.wait_for_timeout(700)
            times[view].append(page.evaluate(TIME_FIRST_PAINT, index))
    notebook.shut_down()
    return [statistics.median(times[view]) for view in views]


def widget_bytes(frames):
    """The largest widget message among WebSocket frames. The clock's heartbeat may add a second."""
    encoded = [frame.encode() if isinstance(frame, str) else frame for frame in frames]
    return max(len(frame) for frame in encoded if b"comm_id" in frame)


def key_times(lab, page):
    """A dealt 9×9 picture game, so autosave is at work, taking turns with the bare widget."""
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    notebook = lab.open(page, lab.write([SETUP + "bare", "player = play(); player"]))
    notebook.run_all()
    for name in ("Hard 9×9", "Start"):
        page.locator(".pz-player").get_by_role("button", name=name).click()
    targets = [page.locator(".puzzlelib-board"), page.locator(".bare")]
    expect(targets[0]).to_be_visible()
    keys = ["ArrowUp", "ArrowDown"][:: -1 if notebook.python("player.game.state.blank[0]") else 1]
    times, sizes = ([], []), []
    for turn in range(KEYS):
        for target, timings in zip(targets, times, strict=True):
            target.evaluate(WATCH_NEXT_KEY)
            page.wait_for_timeout(150 + turn % 17)  # spread the keys over a frame
            frames.clear()
            page.keyboard.press(keys[turn % 2])
            timings.append(page.evaluate("timing"))
            if target is targets[0] and turn > 0:  # the first move also enables Undo
                sizes.append(widget_bytes(frames))
    assert notebook.python("player.game.steps") == KEYS
    return statistics.median(times[0]), statistics.median(times[1]), max(sizes)


def main():
    with tempfile.TemporaryDirectory() as name, running_lab(name) as lab, chromium() as browser:
        size = {"width": 1000, "height": 1500}
        board, buttons = first_paints(lab, browser.new_page(viewport=size))
        key, bare, size = key_times(lab, browser.new_page(viewport=size))
    report = {
        "first paint, ms": {"board": board, "buttons": buttons, "ratio": board / buttons},
        "key to paint, ms": {"board": key, "bare widget": bare, "ratio": key / bare},
        "largest message, bytes": size,
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    main()
