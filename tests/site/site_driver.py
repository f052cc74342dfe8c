"""Build the site, serve it under a sub-path with no special headers, and drive it.

PUZZLELIB_PYODIDE names a folder to bundle. Without it the site takes Pyodide from the network.
"""

import contextlib
import functools
import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from lab_driver import QUIET_BROWSER, Notebook, find_chromium
from playwright.sync_api import sync_playwright

from puzzlelib.cli import main

PLACE = "school/course"
PYODIDE = ["--pyodide", folder] if (folder := os.environ.get("PUZZLELIB_PYODIDE")) else []
PANEL = "jupyterapp?.shell.currentWidget"
# With no graphics card, drawing them would take more work than starting Python does.
STILL_SPINNERS = """addEventListener("DOMContentLoaded", () => {
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = ":not(.pz-player *) { animation-play-state: paused !important }"
        + ".Toastify *, #jupyterlab-splash { animation-play-state: running !important }";
})"""


def build(root, *options):
    assert main(["site", str(root / PLACE), *map(str, options), *PYODIDE]) == 0


@contextlib.contextmanager
def serving(root):
    """Gives the site's address, and a list that gains the size and name of each file sent."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            data = source.read()
            sent.append((len(data), self.path))
            with contextlib.suppress(ConnectionError):
                output.write(data)

        def log_message(self, *_):
            pass

    handler = functools.partial(Handler, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{PLACE}/", sent
        server.shutdown()


@contextlib.contextmanager
def browser_with(profile, **options):
    """A browser that keeps its storage in this folder. PUZZLELIB_FIREFOX names a Firefox."""
    options = {"viewport": {"width": 1100, "height": 1000}} | options
    with sync_playwright() as playwright:
        if firefox := os.environ.get("PUZZLELIB_FIREFOX"):
            kind = playwright.firefox
            options |= {"channel": "moz-firefox", "executable_path": firefox}
        else:
            kind = playwright.chromium
            options |= {
                "executable_path": find_chromium(),
                "args": QUIET_BROWSER,
                "has_touch": True,
            }
        with kind.launch_persistent_context(profile, **options) as browser:
            browser.set_default_timeout(90_000)
            yield browser


class Tab(Notebook):
    """A tab with one of the site's notebooks in it."""

    def __init__(self, browser, address, lesson=None):
        super().__init__(browser.new_page())
        self.page.add_init_script(STILL_SPINNERS)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(f"{address}lab/index.html?path={lesson}" if lesson else address)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"{self.KERNEL}?.status === 'idle'", timeout=240_000, polling=250
        )

    def reload(self, address, lesson):
        """Load the page again, by the link to a lesson."""
        self.page.goto(f"{address}lab/index.html?path={lesson}")
        self.page.wait_for_function(f"window.{PANEL}?.context?.path === {lesson!r}", polling=250)
        self.wait_for_kernel()

    def run_all(self):
        super().run_all()
        self.python("")

    def python(self, code):
        """What some code prints, outside any cell."""
        script = f"""async (code) => {{
            const future = {self.KERNEL}.requestExecute({{code}});
            let printed = "";
            future.onIOPub = ({{content}}) => void (
                printed += content.text ?? content.data?.["text/plain"] ?? "");
            return [(await future.done).content, printed];
        }}"""
        reply, printed = self.page.evaluate(script, code)
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", [str(reply)]))
        return printed.strip()

    def open_on_this_kernel(self, lesson):
        """A new kernel would take longer than most lessons do."""
        self.python("%reset -f")
        kernel = {"id": self.page.evaluate(f"{self.KERNEL}.id")}
        self.command("docmanager:open", path=lesson, kernel=kernel)
        self.page.wait_for_function(f"{PANEL}?.context?.path === {lesson!r}", polling=250)
        self.page.evaluate(f"Promise.all([{PANEL}.context.ready, {PANEL}.sessionContext.ready])")
        self.wait_for_kernel()

    def cells(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells")

    def select(self, text, source=None):
        """Go to the first cell with this text in it, and perhaps type over it."""
        index = next(n for n, each in enumerate(self.sources()) if text in each)
        self.page.evaluate(f"({PANEL}.content).activeCellIndex = {index}")
        if source is not None:
            cell = f"{PANEL}.content.activeCell.model.sharedModel"
            self.page.evaluate(f"(source) => {cell}.setSource(source)", source)
        return index

    def run(self, text, source=None):
        """Run a cell, and give the text of its outputs."""
        index = self.select(text, source)
        self.command("notebook:run-cell")
        return text_of(self.cells()[index])

    def wait_for_source(self, source):
        cells = f"[...{PANEL}.model.cells]"
        test = f"(text) => {cells}.some((cell) => cell.sharedModel.getSource() === text)"
        self.page.wait_for_function(test, arg=source, polling=250)

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{PANEL}.model.dirty")

    def choose(self, item):
        self.page.get_by_role("menuitem", name="My work").click()
        self.page.get_by_role("menuitem", name=item).click()

    def download(self, path):
        with self.page.expect_download() as download:
            self.choose("Download My Work")
        download.value.save_as(path)

    def start(self, text, source=None):
        """Run a cell, and do not wait for it. Gives its outputs on the page."""
        self.select(text, source)
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
        return self.page.locator(".jp-Cell.jp-mod-active:visible .jp-OutputArea")

    def notice(self, text):
        return self.page.locator(".Toastify__toast", has_text=text)


def text_of(cell):
    parts = [
        output.get("text") or output.get("data", {}).get("text/plain") or output.get("traceback")
        for output in cell.get("outputs", [])
    ]
    return "".join("".join(part or "") for part in parts)
