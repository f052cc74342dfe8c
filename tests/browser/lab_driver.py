"""Start a real JupyterLab on this computer and drive it in Chromium."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

EXTENSION = Path(__file__).parents[2] / "puzzlelib/cli/labextension"
BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
QUIET_BROWSER += [
    "--disable-gpu",
    "--in-process-gpu",
]  # a pretended graphics card is slower than none
QUIET_LAB = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Every cell stays in the page, so that tests can find what is scrolled out of sight.
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}
LEAN_LAB = {
    "@jupyterlab/codemirror-extension/plugin": {"defaultConfig": {"cursorBlinkRate": 0}},
    "@jupyterlab/statusbar-extension/plugin": {"visible": False},
}
# These parts of JupyterLab have no bearing on a notebook's outputs, and each page would load them.
UNUSED_PARTS = [
    *("audio", "celltags", "csvviewer", "debugger", "extensionmanager", "help", "htmlviewer"),
    *("hub", "imageviewer", "inspector", "json", "lsp", "metadataform", "pdf", "pluginmanager"),
    *("running", "terminal", "toc", "vega5", "video"),
]
SWIPES = {"left": (-90, 5), "up": (5, -90), "right": (90, -5), "down": (-5, 90)}

expect.set_options(timeout=30_000)


def find_chromium():
    return next(filter(None, map(shutil.which, BROWSER_NAMES)), None)


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_BROWSER)
        yield browser
        browser.close()


@contextlib.contextmanager
def firefox(program):
    """An ordinary Firefox, and not Playwright's own build of it."""
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=program)
        yield browser
        browser.close()


@contextlib.contextmanager
def running_lab(scratch, command=None, *, is_lean=False):
    """A server whose notebooks are in `scratch/work`, and which stores nothing outside `scratch`.

    `command` starts it in some other way than `python -m jupyterlab`. A lean one has less to
    load and to draw.
    """
    scratch = Path(scratch)
    (scratch / "work").mkdir(parents=True, exist_ok=True)
    for name, settings in (QUIET_LAB | LEAN_LAB if is_lean else QUIET_LAB).items():
        path = scratch / "config/lab/user-settings" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    # Or every page that opens has the server run node, to see whether Lab needs rebuilding.
    (scratch / "config/labconfig").mkdir(exist_ok=True)
    unused = {f"@jupyterlab/{part}-extension": is_lean for part in UNUSED_PARTS}
    page_config = {"buildCheck": False, "disabledExtensions": unused}
    (scratch / "config/labconfig/page_config.json").write_text(json.dumps(page_config))
    if not command:  # the installed copy of our extension may be older than this checkout's
        shutil.copytree(EXTENSION, scratch / "checkout/labextensions/puzzlelib")
    token = secrets.token_hex(16)
    places = {
        "PUZZLELIB_HOME": "home",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTER_PATH": "checkout",
        "IPYTHONDIR": "ipython",
    }
    environment = os.environ | {name: str(scratch / place) for name, place in places.items()}
    options = ["--no-browser", "--allow-root", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.extension_manager=readonly", "--LanguageServerManager.autodetect=False"]
    with (scratch / "server.log").open("w") as log:
        server = subprocess.Popen(
            [*(command or [sys.executable, "-m", "jupyterlab"]), *options],
            cwd=scratch / "work",
            env=environment | {"JUPYTER_TOKEN": token},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        yield Lab(scratch / "work", _wait_for_address(server, scratch), token)
    finally:
        server.terminate()
        server.wait(30)


def _wait_for_address(server, scratch):
    while server.poll() is None:
        for path in (scratch / "runtime").glob("jpserver-*.json"):
            with contextlib.suppress(ValueError):  # still being written
                return json.loads(path.read_text())["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(scratch / 'server.log').read_text()}")


class Lab:
    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token

    def write(self, cells, name=None):
        """A notebook with these code cells, unless there is one of this name. Gives its name."""
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        name = name or f"notebook-{secrets.token_hex(4)}.ipynb"
        if not (self.folder / name).exists():
            nbformat.write(notebook, self.folder / name)
        return name

    def open(self, page, name):
        """Open a notebook, and load JupyterLab first if this page does not have it yet."""
        notebook = Notebook(page)
        if page.url.startswith(self.url):
            notebook.command("docmanager:open", path=name)
        else:
            workspace = secrets.token_hex(4)
            page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        notebook.wait_for_kernel()
        page.evaluate("jupyterapp.shell.collapseLeft()")
        return notebook


class Notebook:
    """The notebook that a page has open."""

    KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"

    def __init__(self, page):
        self.page = page

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{self.KERNEL}?.status === 'idle'", timeout=90_000)
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def restart_kernel(self):
        self.page.evaluate(f"{self.KERNEL}.restart()")
        self.wait_for_kernel()

    def shut_down(self):
        """End the kernel and close the notebook, unsaved."""
        self.page.evaluate(f"{self.KERNEL}?.shutdown()")
        self.page.evaluate("jupyterapp.shell.currentWidget.dispose()")

    def set_sources(self, sources):
        script = """sources => {
            const cells = jupyterapp.shell.currentWidget.content.model.sharedModel;
            const old = cells.cells.length;
            cells.insertCells(old, sources.map(source => ({cell_type: "code", source})));
            cells.deleteCellRange(0, old);
        }"""
        self.page.evaluate(script, sources or [""])

    def sources(self):
        cells = "jupyterapp.shell.currentWidget.content.widgets"
        return self.page.evaluate(f"{cells}.map(cell => cell.model.sharedModel.getSource())")

    def python(self, expression):
        """The value of an expression in the kernel, which must be plain enough for JSON."""
        script = f"""async (code) => (await {self.KERNEL}.requestExecute(
            {{code: "", silent: true, user_expressions: {{value: code}}}}).done
        ).content.user_expressions.value"""
        wrapped = f"__import__('json').dumps({expression}).encode().hex()"
        reply = self.page.evaluate(script, wrapped)
        assert reply["status"] == "ok", reply.get("evalue")
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))


class Player:
    """One `play` widget on a page, in either view."""

    def __init__(self, page, index=0):
        self.page = page
        self.root = page.locator(".pz-player").nth(index)
        self.board = self.root.locator(".pz-tray")
        self.message = self.root.locator(":is(.pz-stage, .pz-notice) .pz-message").last
        self.silence = self.root.locator(".pz-silence")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True).filter(visible=True)

    def option(self, name):
        return self.root.locator(".pz-options").get_by_role("button", name=name)

    def stat(self, name):
        return self.root.locator(f".pz-stats dt:text-is('{name}') + dd")

    def rows(self):
        """The numbers, read from where the tiles really are on the screen."""
        expect(self.board).to_be_visible()
        return self.board.evaluate(
            """async (board) => {
                const running = board.getAnimations({subtree: true});
                await Promise.allSettled(running.map((animation) => animation.finished));
                await new Promise(requestAnimationFrame);
                const size = (name) => Number(getComputedStyle(board).getPropertyValue(name));
                const [height, width] = [size("--pz-rows"), size("--pz-cols")];
                const rows = Array.from({length: height}, () => Array(width).fill(0));
                const tray = board.getBoundingClientRect();
                for (const tile of board.querySelectorAll(".pz-tile")) {
                    const box = tile.getBoundingClientRect();
                    const down = (box.y + box.height / 2 - tray.y) / tray.height;
                    const across = (box.x + box.width / 2 - tray.x) / tray.width;
                    const [row, col] = [down * height, across * width].map(Math.floor);
                    rows[row][col] += Number(tile.textContent);
                }
                return rows;
            }"""
        )

    def click_tile(self, tile):
        self._click(f"$=': {tile}'")

    def click_cell(self, row, col):
        self._click(f"^='Row {row}, column {col}:'")

    def _click(self, named):
        cell = self.board.locator(f"[aria-label{named}], button[title{named}]")
        steps = int(self.stat("Steps").inner_text())
        cell.click()
        expect(self.stat("Steps")).to_have_text(str(steps + 1))


def swipe(player, direction):
    """Draw a finger across a board, which only Chromium can fake."""
    across, down = SWIPES[direction]
    player.board.scroll_into_view_if_needed()
    box = player.board.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = player.page.context.new_cdp_session(player.page)
    for kind, part in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
        point = {"x": x + across * part, "y": y + down * part}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
