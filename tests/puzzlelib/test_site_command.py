"""`puzzlelib site`, but for JupyterLite's own build. tests/site drives the whole site."""

import json
import zipfile

import pytest

from puzzlecheck.notebooks import read_notebook
from puzzlelib.cli import _site, main
from puzzlelib.cli._editions import is_outdated

pytest.importorskip("jupyterlite_pyodide_kernel")


@pytest.fixture
def site(tmp_path, monkeypatch, capsys):
    def build_jupyterlite(scratch, first_page):
        (scratch / "site").mkdir()
        (scratch / "lessons").rename(scratch / "site/files")

    def site(*words):
        return main(["site", *words]), capsys.readouterr().err

    monkeypatch.setattr(_site, "_build_jupyterlite", build_jupyterlite)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    for name in ("a.ipynb", "b.ipynb"):
        (tmp_path / "mine" / name).write_text('{"cells": [{"cell_type": "code", "source": "1"}]}')
    return site


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["mine"], "has files in it, and is no site"),
        (["mine/a.ipynb"], "is a file"),
        (["mine/public", "--lessons", "mine"], "overlap"),
        (["public", "--lessons", "missing"], "no notebooks"),
        (["public", "--pyodide", "mine"], "is no Pyodide"),
    ],
)
def test_a_wrong_folder_is_refused_and_left_alone(site, tmp_path, words, message):
    before = sorted(tmp_path.rglob("*"))
    status, said = site(*words)
    assert (status, message in said) == (2, True)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_second_build_replaces_only_the_first(site, tmp_path):
    for name in ("exercises.py", ".secret"):
        (tmp_path / "mine" / name).touch()
    assert site("public", "--lessons", "mine") == (0, "")
    first = read_notebook(tmp_path / "public/files/a.ipynb")
    (tmp_path / "public/CNAME").write_text("my host")
    (tmp_path / "mine/b.ipynb").unlink()
    (tmp_path / "mine/a.ipynb").write_text(json.dumps({"cells": [{"source": "2"}]}))
    assert site("public", "--lessons", "mine") == (0, "")
    published = sorted(path.name for path in tmp_path.glob("public/files/*"))
    assert published == ["a.ipynb", "exercises.py"]
    assert (tmp_path / "public/CNAME").read_text() == "my host"
    assert is_outdated(first, read_notebook(tmp_path / "public/files/a.ipynb"))
    with zipfile.ZipFile(tmp_path / "public/static/puzzlelib/packages.zip") as packages:
        names = packages.namelist()
    assert {"puzzlelib/notebooks/checks/__init__.py", "ipywidgets/__init__.py"} <= set(names)
    assert [name for name in names if name.endswith((".so", ".pyc"))] == []
