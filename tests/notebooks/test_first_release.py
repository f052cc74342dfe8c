"""The lessons of commit 00c0062 still run, with their asserts, on today's library.

Its saves and its store are opened in test_game.py and widgets/test_store.py.
"""

import ast
import json
import zipfile
from pathlib import Path

import pytest

LESSONS = zipfile.Path(Path(__file__).parents[1] / "formats" / "lessons-1.zip")


@pytest.mark.parametrize("name", [path.name for path in LESSONS.iterdir()])
@pytest.mark.usefixtures("own_scores")
def test_a_first_edition_runs_and_prints_the_same(name, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    space = {"__name__": "lesson", "display": repr}
    for cell in json.loads((LESSONS / name).read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            code = compile(ast.parse("".join(cell["source"])), name, "exec")
            if errors := [out["ename"] for out in cell["outputs"] if "ename" in out]:
                with pytest.raises(Exception) as raised:
                    exec(code, space)
                assert [raised.typename] == errors
            else:
                exec(code, space)
            saved = "".join(line for out in cell["outputs"] for line in out.get("text", []))
            assert capsys.readouterr().out == saved
