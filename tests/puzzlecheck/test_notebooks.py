import json

import nbformat
import pytest

from puzzlecheck.encoding import decode
from puzzlecheck.notebooks import read_notebook

ENCODINGS = ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize(
    "form", ["{}\n1 2 3\n4 5 6", 'Student,ID\r\n"{}",12', "# {}\ndef f(): ..."]
)
def test_text_comes_back_from_every_encoding_that_editors_write(form):
    for name in ["Ann", "José", "Zoë Ångström", "ÀÉÎÕÜ", "€5 “a”", "Ñ", "Иван", "李雷", "नमस्ते"]:
        for text in (form.format(name), "1,2\n" * 60_000 + form.format(name)):
            for encoding in ENCODINGS:
                if text.encode(encoding, "ignore").decode(encoding) == text:
                    assert decode(text.encode(encoding)) == text, encoding


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(encoding):
    for text in ("1 2/3 0", 'Student,ID\r\n"Zoë Ångström",12\r\n"Иван",13'):
        assert decode(text.encode(encoding)) == text


def test_damage_round_the_code_loses_none_of_it(tmp_path):
    cells = [
        {"cell_type": "code", "source": ["a = 1\r\n", "b = 2"], "outputs": "lost", "id": 7},
        None,
        {"cell_type": "code", "source": "c = 3", "outputs": [None, 5], "id": "x", "metadata": []},
        {"cell_type": "code", "source": "c = 3", "id": "x"},
        {"cell_type": "markdown", "source": None, "id": "not an id"},
    ]
    (tmp_path / "a").write_text(json.dumps({"cells": cells, "metadata": None}))
    notebook = read_notebook(tmp_path / "a")
    texts = [cell["source"] for cell in notebook["cells"]]
    assert texts == ["a = 1\nb = 2", "", "c = 3", "c = 3", ""]
    assert len({cell["id"] for cell in notebook["cells"]}) == 5
    nbformat.validate(notebook)


def test_version_3_is_read(tmp_path):
    new = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("a = 1\nb = 2")])
    nbformat.write(new, tmp_path / "a", version=3)
    assert read_notebook(tmp_path / "a")["cells"][0]["source"] == "a = 1\nb = 2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{\n"cells": [', "damaged at line 2"), ("[]", "no cells"), ("[" * 10**6, "too large")],
    ids=range(3),
)
def test_what_is_no_notebook_gives_the_cause(tmp_path, text, cause):
    (tmp_path / "a").write_text(text)
    with pytest.raises(ValueError, match=cause):
        read_notebook(tmp_path / "a")
