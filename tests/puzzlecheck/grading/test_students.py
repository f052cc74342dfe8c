"""Whose each file is, which helpers it has, and what its zip file may hold."""

import zipfile

import pytest
from handing_in import holding, zipped

from puzzlecheck.grading import unpacking
from puzzlecheck.grading.finding import find_files
from puzzlecheck.grading.reading import read_submissions
from puzzlecheck.grading.students import origins

LAYOUTS = {
    "Canvas": {
        "sampleada_101_5001_08_one_dimensional_merge.ipynb": "sampleada (101)",
        "sampleada_102_5002_1_2_3.ipynb": "sampleada (102)",
        "samplebo_LATE_103_5003_work.zip/a/b.ipynb": "samplebo (103) LATE",
        "o_sample_104_5004_LATE_work.py": "o_sample (104)",
        "李_105_5005_work.ipynb": "李 (105)",
        "शर्माआर्या_108_5008_work.ipynb": "शर्माआर्या (108)",
        "ใจดีสมศักดิ์_109_5009_work.ipynb": "ใจดีสมศักดิ์ (109)",
        "kayai\u0307pek_110_5010_work.ipynb": "kayai\u0307pek (110)",
        "_106_5006_work.ipynb": "(106)",
        "sampledi_107_link.html": "sampledi (107)",
    },
    "Canvas, one student": {
        "down/sampleada_101_5001_a.ipynb": "sampleada (101)",
        "down/sampleada_101_5002_b.ipynb": "sampleada (101)",
    },
    "Canvas, anonymous": {
        "anon_aB3xZ_5001_08_work.ipynb": "anon (aB3xZ)",
        "LATE_anon_07Qrs_5002_work.ipynb": "anon (07Qrs) LATE",
    },
    "Canvas, two assignments": {
        f"lab{lab}.zip/{name}_{number}_{lab}{number}_a.ipynb": f"{name} ({number})"
        for lab in (7, 8)
        for name, number in [("ada", 101), ("bo", 102)]
    },
    "Moodle": {
        "Ada Sample_11_assignsubmission_file/a.ipynb": "Ada Sample (11)",
        "Ada Sample_12_assignsubmission_file_/w.zip/bo_1_2_a.ipynb": "Ada Sample (12)",
        "Zoë O_Sample_13_assignsubmission_file_a.ipynb": "Zoë O_Sample (13)",
        "Participant_14_assignsubmission_onlinetext/onlinetext.html": "Participant (14)",
    },
    "folders": {
        "class/ada/lab_8_1_final.ipynb": "ada",
        "class/ada/old/a.ipynb": "ada",
        "class/bo/lab_8_2_final.ipynb": "bo",
        "class/cy.zip/work/a.ipynb": "cy",
        "class/di.sample.ipynb": "di.sample",
        "README.txt": "README",
    },
    "one learner's lessons": dict.fromkeys(
        ["ada/01_boards.ipynb", "ada/notes.ipynb", "ada/projects/fifteen.py"], "ada"
    ),
    "a class with the blank lesson beside it": {
        "01_boards.ipynb": "01_boards",
        "ada.zip/01_boards.ipynb": "ada",
        "bo/01_boards.ipynb": "bo",
    },
    "one folder": {"ada/a.ipynb": "ada"},
    "files in a folder": {"class/ada.ipynb": "ada", "class/bo.ipynb.txt": "bo"},
    "a class's folder that looks like Canvas's": {
        "cs_101_2026_fall/ada/a.ipynb": "ada",
        "cs_101_2026_fall/bo/a.ipynb": "bo",
    },
    "files that look like Canvas's": {
        "lab_8_2026_ada.ipynb": "lab_8_2026_ada",
        "lab_8_2026_bo.ipynb": "lab_8_2026_bo",
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_whose_each_file_is(layout):
    found = origins(list(LAYOUTS[layout]))
    told = {name: f"{item.student}{' LATE' * item.late}" for name, item in found.items()}
    assert told == LAYOUTS[layout]


def unpacked(folder, data):
    (folder / "scratch").mkdir()
    (folder / "class.zip").write_bytes(data)
    return find_files([str(folder / "class.zip")], [], folder / "scratch")[0]


def helpers_of(submission):
    return {place: file.path.read_text() for place, file in submission.neighbours.items()}


def test_a_notebook_gets_its_own_students_latest_helpers(tmp_path):
    files = {
        "ada_1_10_a.ipynb": holding("import random, helper"),
        "ada_1_11_helper-10.py": "from more import x",
        "ada_1_12_helper-9.py": "older",
        "ada_1_13_more.py": "x = 1",
        "ada_1_14_unused.py": "",
        "bo_2_20_b.zip": zipped({"b.ipynb": holding("from kit.a import b"), "kit/a.py": "b = 2"}),
        "cy_3_30_c.ipynb": holding("import helper"),
    }
    read = {item.name: item for item in read_submissions(unpacked(tmp_path, zipped(files)))}
    assert helpers_of(read["ada_1_10_a.ipynb"]) == {
        "helper.py": "from more import x",
        "more.py": "x = 1",
    }
    assert helpers_of(read["bo_2_20_b.zip/b.ipynb"]) == {"kit/a.py": "b = 2"}
    assert helpers_of(read["cy_3_30_c.ipynb"]) == {}


def test_a_notebook_that_is_named_alone_gets_the_helper_beside_it(tmp_path):
    (tmp_path / "a.ipynb").write_text(holding("%run helper.py"))
    (tmp_path / "helper.py").write_text("x = 1")
    (submission,) = read_submissions(*find_files([str(tmp_path / "a.ipynb")], [], tmp_path))
    assert helpers_of(submission) == {"helper.py": "x = 1"}
    (tmp_path / "b.ipynb").write_text(holding("import helper"))
    (tmp_path / "helper.py").write_text("def my_swipe(rows, direction): pass")
    two = read_submissions(*find_files([str(tmp_path / "*.ipynb")], [], tmp_path))
    assert [*map(helpers_of, two)] == [{}, {}]  # among several students, that is a third one's work


def test_in_one_folder_data_is_shared_but_work_and_marks_are_not(tmp_path):
    files = {
        "ada.ipynb": holding("import bo, kit, cy.helper", "'words.txt', 'old.csv', 'di.ipynb'"),
        "ada.txt": "her own",
        "bo.py": "def my_swipe(rows, direction): pass",
        "cy/work.ipynb": holding(""),
        "cy/helper.py": "",
        "di.ipynb": "cut short",
        "kit.py": "x = 1",
        "old.csv": "Student,ID,Lab (1)\nPoints Possible,,10",
        "other.txt": "",
        "words.txt": "stop",
    }
    ada, *_ = read_submissions(unpacked(tmp_path, zipped(files)))
    assert helpers_of(ada) == {"ada.txt": "her own", "kit.py": "x = 1", "words.txt": "stop"}


def test_nothing_is_unpacked_outside_the_scratch_folder(tmp_path):
    names = ["../a.py", f"{tmp_path}/b.py", "c\\..\\..\\c.py", "a.py", "x" * 300]
    files = unpacked(tmp_path, zipped({name: name for name in names}))
    assert [file.path.read_text() for file in files] == names
    assert {file.path.parent for file in files} == {tmp_path / "scratch"}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.zip", "scratch"]
    assert (files[0].name, files[3].name) == ("a.py", "a (2).py")


def test_a_name_from_macos_keeps_its_accents(tmp_path):
    data = zipped({"ZoXX/a.py": "", "__MACOSX/ZoXX/._a.py": "", ".ipynb_checkpoints/a.py": ""})
    (file,) = unpacked(tmp_path, data.replace(b"XX", "ë".encode()))
    assert file.name == "Zoë/a.py"


@pytest.mark.parametrize(
    ("files", "limit"), [(dict.fromkeys("abcd", ""), "3 files"), ({"a": bytes(2**20)}, "1 MB")]
)
def test_an_archive_past_a_limit_is_refused_at_once(tmp_path, monkeypatch, files, limit):
    monkeypatch.setattr(unpacking, "IN_ALL", unpacking.Limit(files=3, megabytes=1))
    with pytest.raises(ValueError, match=f"limit of {limit}"):
        unpacked(tmp_path, zipped(files))
    assert list((tmp_path / "scratch").iterdir()) == []


def test_the_limit_holds_for_all_the_archives_together(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "IN_ALL", unpacking.Limit(files=3, megabytes=1))
    with pytest.raises(ValueError, match="with the others, it holds more than the limit"):
        unpacked(tmp_path, zipped(dict.fromkeys(["a.zip", "b.zip"], zipped({"a": ""}))))


def test_one_students_bad_archive_costs_only_their_row(tmp_path):
    deep = zipped({"a.py": ""})
    for _ in range(5):
        deep = zipped({"z.zip": deep})
    locked = bytearray(zipped({"a.py": "x"}))
    locked[locked.index(zipfile.stringCentralDir) + 8] |= 1
    spoilt = bytearray(zipped({"a.py": "x" * 99}))
    spoilt[35] ^= 0xFF
    archives = {
        "limit of 2,000 files": zipped(dict.fromkeys(map(str, range(2001)), "")),
        "inside more than 4": deep,
        "password": locked,
        "cannot be unpacked": spoilt,
        "cut short": deep[:-30],
        "holds no files": zipped({}),
    }
    data = zipped({f"{number}.zip": bytes(item) for number, item in enumerate(archives.values())})
    for file, reason in zip(unpacked(tmp_path, data), archives, strict=True):
        assert reason in file.problem
