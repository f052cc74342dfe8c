"""Build the course as static files. It then runs in a browser alone.

example:
  puzzlelib site public --serve
"""

import argparse
import functools
import importlib.metadata
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import webbrowser
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import puzzlecheck
from puzzlecheck.files import tidy_path
from puzzlecheck.notebooks import read_notebook, why_unread

from .._support.folders import PACKAGE, lessons_folder
from ._editions import stamp

_MADE = ".puzzlelib-site"  # lists what the last build wrote, which is all that the next may remove
_OURS = "static/puzzlelib"
_LIBRARIES = ("anywidget", "chardet", "comm", "ipywidgets", "psygnal")  # Pyodide has the others
_NOT_PACKED = re.compile(r"(^|/)\.|/(tests|labextension)/|(\.pyc|\.so|\.pyd|RECORD|_url\.json)$")
_EXTENSIONS = ("@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager")
_SETTINGS = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1}}
# JupyterLite has a kernel of its own, and finds it by the language. Or else it asks the learner.
_KERNEL = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
_WORK_MENU = {
    "id": "puzzlelib-work",
    "label": "My work",
    "items": [{"command": f"puzzlelib:{name}"} for name in ("download", "bring-back", "update")],
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", help="a new or empty folder, or a site that was built before")
    add("--serve", action="store_true", help="then open it, on this computer only")
    add("--port", type=int, default=8000, help="for --serve (default: %(default)s)")
    add("--lessons", metavar="DIR", help="publish all that is in DIR, in place of the course")
    add("--pyodide", metavar="DIR", help="bundle this Pyodide, so that no other host is asked")


def run(arguments: argparse.Namespace) -> int:
    folder = tidy_path(arguments.folder).resolve()
    lessons = tidy_path(arguments.lessons or lessons_folder()).resolve()
    pyodide = tidy_path(arguments.pyodide).resolve() if arguments.pyodide else None
    _check(folder, lessons, pyodide)
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        print("1/3 Gathering the lessons", flush=True)
        first_page = _gather(lessons, Path(scratch, "lessons"))
        print("2/3 Building JupyterLite", flush=True)
        _build_jupyterlite(Path(scratch), first_page)
        print("3/3 Adding Python's libraries", flush=True)
        _add_kernel(site, pyodide)
        _publish(site, folder)
    print(f"The site is in {folder}. Put it on any web host.", flush=True)
    if arguments.serve:
        _serve(folder, arguments.port)
    return 0


def _check(folder: Path, lessons: Path, pyodide: Path | None) -> None:
    if not importlib.util.find_spec("jupyterlite_pyodide_kernel"):
        raise ValueError(
            "Building a site needs JupyterLite. In a clone, run `python3 start.py site FOLDER`, "
            'or `pip install ".[site]"`.'
        )
    if folder.is_file():
        raise ValueError(f"'{folder}' is a file. Give a new folder.")
    if folder.exists() and not (folder / _MADE).exists() and os.listdir(folder):
        raise ValueError(f"'{folder}' has files in it, and is no site. Give a new folder.")
    if not any(lessons.glob("*.ipynb")):
        raise ValueError(f"There are no notebooks in '{lessons}'. Give the folder of the lessons.")
    if pyodide and not (pyodide / "pyodide-lock.json").is_file():
        raise ValueError(f"'{pyodide}' is no Pyodide. Give the folder with its pyodide-lock.json.")
    for source in filter(None, [lessons, pyodide]):
        if source.is_relative_to(folder) or folder.is_relative_to(source):
            raise ValueError(f"'{folder}' and '{source}' overlap. Build the site somewhere else.")


def _gather(lessons: Path, copy: Path) -> str:
    """Copy the lessons, each stamped so that a learner's copy can be updated. Gives the first."""
    others = ["checks", "before-update", "conftest.py", "nbval.cfg", "pytest.ini", "ruff.toml"]
    shutil.copytree(lessons, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", *others))
    for path in copy.glob("*.ipynb"):
        try:
            notebook = read_notebook(path)
        except ValueError as error:
            raise ValueError(why_unread(path, error)) from None
        stamp(notebook)
        notebook["metadata"] |= _KERNEL
        path.unlink()  # it may be read-only
        path.write_text(json.dumps(notebook))
    return min(copy.glob("*.ipynb")).name


def _build_jupyterlite(scratch: Path, first_page: str) -> None:
    from jupyter_core.paths import jupyter_path

    extensions = [
        next(filter(os.path.isdir, jupyter_path("labextensions", name)), name)
        for name in (*_EXTENSIONS, "anywidget")
    ]
    extensions += [str(PACKAGE / "cli" / name) for name in ("labextension", "site/extension")]
    settings = PACKAGE / "cli/jupyter/labconfig/default_setting_overrides.json"
    kernel = {
        "pyodideUrl": f"./{_OURS}/kernel.js",
        "disablePyPIFallback": True,
        # So that JupyterLite installs none of these. kernel.js brings all but jedi, which is large.
        "loadPyodideOptions": {"packages": ["comm", "ipython", "jedi", "micropip"]},
    }
    files = {
        "jupyter_lite_config.json": {
            "LiteBuildConfig": {
                "apps": ["lab"],
                "contents": ["lessons"],
                "output_dir": "site",
                "federated_extensions": extensions,
                "ignore_sys_prefix": True,
                "no_sourcemaps": True,
            }
        },
        "jupyter-lite.json": {
            "jupyter-config-data": {
                "exposeAppInBrowser": True,
                "puzzlelibFirstPage": first_page,
                "litePluginSettings": {f"{_EXTENSIONS[0]}:kernel": kernel},
            }
        },
        "overrides.json": json.loads(settings.read_bytes())
        | _SETTINGS
        | {"@jupyterlab/mainmenu-extension:plugin": {"menus": [_WORK_MENU]}},
    }
    for name, content in files.items():
        (scratch / name).write_text(json.dumps(content))
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    build = subprocess.run(command, cwd=scratch, capture_output=True, errors="replace")
    if build.returncode:
        raise ValueError(f"JupyterLite's build failed:\n{(build.stdout + build.stderr)[-2000:]}")


def _add_kernel(site: Path, pyodide: Path | None) -> None:
    """The start of the kernel, and one zip of the packages as they are installed here."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
    from matplotlib import get_data_path

    (site / _OURS).mkdir(parents=True)
    if pyodide:
        shutil.copytree(pyodide, site / "static/pyodide", copy_function=shutil.copyfile)
    place = "../pyodide/" if pyodide else f"{PYODIDE_CDN_URL}/"
    start = (PACKAGE / "cli/site/kernel.js").read_text("utf-8")
    (site / _OURS / "kernel.js").write_text(start.replace("PYODIDE_FOLDER/", place), "utf-8")
    folders = {"puzzlelib": PACKAGE, "puzzlecheck": Path(puzzlecheck.__file__).parent}
    folders["puzzlelib/notebooks"] = lessons_folder()
    files = {
        f"{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders.items()
        for path in folder.rglob("*")
    }
    # Or the menu of pictures would fetch all of matplotlib for it.
    photo = Path(get_data_path(), "sample_data/grace_hopper.jpg")
    files[f"puzzlelib/picture/samples/{photo.name}"] = photo
    for library in _LIBRARIES:
        files |= {
            str(file): Path(file.locate()) for file in importlib.metadata.files(library) or ()
        }
    with zipfile.ZipFile(site / _OURS / "packages.zip", "w", zipfile.ZIP_DEFLATED) as packages:
        for name, path in sorted(files.items()):
            if _NOT_PACKED.search(name) or not path.is_file():
                continue
            if path.suffix == ".ipynb":  # the checker reads only their code
                cells = [cell | {"outputs": []} for cell in read_notebook(path)["cells"]]
                packages.writestr(name, json.dumps({"cells": cells}))
            else:
                packages.writestr(name, path.read_bytes())


def _publish(site: Path, folder: Path) -> None:
    """Replace the last build. What else is there, such as a CNAME file, stays."""
    (site / ".nojekyll").touch()  # or GitHub Pages would drop names that start with _
    made = [path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()]
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / _MADE
    for name in record.read_text("utf-8").splitlines() if record.exists() else ():
        if (folder / name).resolve().is_relative_to(folder):
            (folder / name).unlink(missing_ok=True)
    record.write_text("\n".join(made), "utf-8")
    shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)


class Handler(SimpleHTTPRequestHandler):
    """Serves files quietly. Windows' own table of types may call JavaScript plain text."""

    extensions_map = dict.fromkeys([".js", ".mjs"], "text/javascript")

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a new build is seen
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


def _serve(folder: Path, port: int) -> None:
    try:
        handler = functools.partial(Handler, directory=str(folder))
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except (OSError, OverflowError):
        raise ValueError(f"Port {port} cannot be used. Give another with --port.") from None
    with server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"It is open at {address} until you press Ctrl+C.", flush=True)
        webbrowser.open(address)
        server.serve_forever()
