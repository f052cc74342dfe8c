"""Filling the site's own export."""

import csv
import io
from types import SimpleNamespace

import pytest
from handing_in import EXERCISES, MERGE, lesson, lessons_exercises, save

from puzzlecheck.grading.gradebook import Gradebook
from puzzlecheck.grading.marks import Marks, Total, Verdict
from puzzlecheck.grading.students import Student
from puzzlelib.cli import main

CANVAS = [
    ["Student", "ID", "SIS Login ID", "Section", "Lab 7 (54)", "Lab 8 (55)", "Current Score"],
    ["", "", "", "", "Manual Posting", "Muted", ""],
    ["    Points Possible", "", "", "", "5.00", "10.00", "(read only)"],
    ["Sample, Zoë", "101", "007", "A; B", "4.50", "", "90.00"],
    ["Sample, Bo", "102", "bo1", "A", "EX", "2.00", ""],
    ["Sample, Bo", "103", "bo2@example.org", "=A", "", "", ""],
]
MOODLE = [
    ["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Last modified (grade)"],
    ["Participant 101", "Zoë Sample", "Submitted\n2 days late", "", "100.00", "-"],
    ["Participant 102", "Bo Sample", "No submission", "", "100.00", "-"],
]
DOUBTFUL = "Not entered, as the name or the row fits more than one"
GERMAN = [
    ["ID", "Vollständiger Name", "Status", "Bewertung", "Bestwertung", "Zuletzt geändert"],
    ["Teilnehmer/in101", "Zoë Sample", "", "", "1.000,00", "-"],
]


def written(folder, rows, delimiter=",", encoding="utf-8", top=""):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    (folder / "export.csv").write_bytes((top + text.getvalue()).encode(encoding))
    return folder / "export.csv"


def total(name, number="", score=2, is_marked=True):
    verdicts = {
        name: Verdict("passed" if at < score else "wrong") for at, name in enumerate(EXERCISES)
    }
    row = Marks(SimpleNamespace(can_be_marked=is_marked), verdicts, [])
    return Total(Student(name, number), [row], dict.fromkeys(EXERCISES[:3], row))


def filled(path, column, *totals, delimiter=","):
    """The marked sheet's rows, and the lists for the teacher."""
    before = path.read_bytes()
    _, lists = Gradebook(path, column).fill(totals)
    assert path.read_bytes() == before
    with path.with_name("export-marked.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter)), lists


def changed(rows, row, column, text):
    rows = [list(cells) for cells in rows]
    rows[row][column] = text
    return rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(("delimiter", "top"), [(",", ""), (";", "sep=;\r\n"), ("\t", "")])
def test_only_the_students_cell_changes(tmp_path, encoding, delimiter, top):
    path = written(tmp_path, CANVAS, delimiter, encoding, top)
    rows, _ = filled(
        path, "Lab 8 (55)", total("samplezoë", "101"), delimiter=delimiter.strip() or ","
    )
    assert rows == changed(CANVAS, 3, 5, "6.67")


@pytest.mark.parametrize(
    ("maximum", "score", "mark"),
    [("10,00", 2, "6,67"), ("10", 1, "3,33"), ("100", 3, "100"), ("2.5", 0, "0")],
)
def test_the_mark_is_scaled_and_has_the_sheets_decimal_mark(tmp_path, maximum, score, mark):
    path = written(tmp_path, changed(CANVAS, 2, 5, maximum), ";")
    assert filled(path, "lab 8", total("samplezoë", "101", score), delimiter=";")[0][3][5] == mark


@pytest.mark.parametrize(
    ("sheet", "column", "mark"), [(MOODLE, None, "66.67"), (GERMAN, "Bewertung", "666,67")]
)
def test_moodles_worksheet_in_any_language(tmp_path, sheet, column, mark):
    rows, _ = filled(written(tmp_path, sheet), column, total("Zoë Sample", "101"))
    assert rows == changed(sheet, 1, 3, mark)


def test_commas_in_the_cells_do_not_pass_for_the_delimiter(tmp_path):
    sheet = changed(MOODLE, 1, 2, "a, " * 20)
    rows, _ = filled(written(tmp_path, sheet, ";"), None, total("Bo Sample", "102"), delimiter=";")
    assert rows == changed(sheet, 2, 3, "66.67")


def test_whoever_is_in_one_and_not_the_other_is_listed(tmp_path):
    totals = (
        total("samplezoë", "101", is_marked=False),
        total("Bo Sample", "102"),
        total("Bo Sample", "104"),
    )
    rows, lists = filled(written(tmp_path, CANVAS), "Lab 8", *totals)
    assert rows == changed(CANVAS, 4, 5, "6.67")
    assert lists == {
        "Handed in, but not in the gradebook": ["Bo Sample (104)"],
        "Not entered, as nothing of theirs could be marked": ["Sample, Zoë (101)"],
        "In the gradebook, but with no hand-in that is surely theirs": ["Sample, Bo (103)"],
        "Marks that were replaced": ["Sample, Bo (102): 2.00 is now 6.67"],
    }


@pytest.mark.parametrize(
    ("folders", "marks", "doubtful"),
    [
        (["zoe\u0308_sample", "102", "bo2"], ["6.67", "6.67", "6.67"], []),
        (["Bo Sample"], ["", "2.00", ""], ["Bo Sample"]),
        (["Zoë Sample", "007"], ["", "2.00", ""], ["Zoë Sample", "007"]),
        (["Zoë", "A"], ["", "2.00", ""], []),
    ],
)
def test_a_folder_is_matched_only_when_it_fits_one_student(tmp_path, folders, marks, doubtful):
    rows, lists = filled(written(tmp_path, CANVAS), "Lab 8", *map(total, folders))
    assert ([row[5] for row in rows[3:]], lists[DOUBTFUL]) == (marks, doubtful)


def test_an_id_outranks_a_folders_name(tmp_path):
    totals = total("Zoë Sample"), total("samplezoë", "101", 3)
    rows, lists = filled(written(tmp_path, CANVAS), "Lab 8", *totals)
    assert (rows[3][5], lists[DOUBTFUL]) == ("10", ["Zoë Sample"])


TEAMS = [
    ["Identifier", "Full name", "Status", "Group", "Grade", "Maximum Grade"],
    ["Participant 1", "Ada Sample", "", "Team Red", "", "3"],
    ["Participant 2", "Bo Sample", "", "Team Red", "", "3"],
    ["Participant 3", "Cy Sample", "", "Team Blue", "", "3"],
]


@pytest.mark.parametrize(
    "headings", [TEAMS[0], ["ID", "Name", "Status", "Gruppe", "Bewertung", "Bestwertung"]]
)
def test_every_member_gets_the_groups_mark_and_its_number_is_nobodys(tmp_path, headings):
    path = written(tmp_path, [headings, *TEAMS[1:]])
    rows, _ = filled(path, headings[4], total("Team Red", "3"))
    assert [row[4] for row in rows[1:]] == ["2", "2", ""]
    rows, _ = filled(path, headings[4], total("Team Red", "3"), total("Team Blue", "1", 1))
    assert [row[4] for row in rows[1:]] == ["2", "2", "1"]


def test_a_number_is_not_trusted_against_a_name(tmp_path):
    rows, lists = filled(written(tmp_path, MOODLE), None, total("Team Red", "101"))
    assert rows == MOODLE
    assert [names for title, names in lists.items() if "another name" in title] == [
        ["Team Red (101)"]
    ]


def test_a_column_of_groups_serves_canvas_and_does_not_go_back(tmp_path):
    groups = ["Group", "", "", "Team Red", "", "Team Red"]
    sheet = [[*row, group] for row, group in zip(CANVAS, groups, strict=True)]
    rows, _ = filled(written(tmp_path, sheet), "Lab 8", total("teamred", "103"))
    assert rows == changed(changed(CANVAS, 3, 5, "6.67"), 5, 5, "6.67")


@pytest.mark.parametrize("cell", ["EX", "ex", "N/A"])
def test_a_student_who_is_excused_stays_so(tmp_path, cell):
    sheet = changed(CANVAS, 4, 4, cell)
    assert filled(written(tmp_path, sheet), "Lab 7", total("samplebo", "102", 0))[0] == sheet


@pytest.mark.parametrize(
    ("in_sheet", "in_zip"), [("शर्मा, आर्या", "शर्माआर्या"), ("Kaya, İpek", "kayai\u0307pek")]
)
def test_a_name_with_combining_marks_is_matched(tmp_path, in_sheet, in_zip):
    path = written(tmp_path, changed(CANVAS, 3, 0, in_sheet))
    assert filled(path, "Lab 8", total(in_zip, "101"))[0][3][5] == "6.67"


@pytest.mark.parametrize(
    ("sheet", "name", "shown"),
    [
        (
            [
                ["LastName", "FirstName", "ID", "Lab (1)"],
                ["Points Possible", "", "", "3"],
                ["Sample", "Ada", "7", ""],
            ],
            "sampleada",
            "Sample, Ada (7)",
        ),
        (
            [
                ["Identifier", "Status", "Grade", "Maximum Grade"],
                ["Participant 7", "Submitted for grading", "", "3"],
            ],
            "Participant",
            "Participant (7)",
        ),
    ],
)
def test_the_names_in_other_layouts(tmp_path, sheet, name, shown):
    (found,), _ = Gradebook(written(tmp_path, sheet), None).fill([total(name, "7")])
    assert (str(found.student), found.entered) == (shown, "2 out of 3")


def test_blind_marking_in_another_language(tmp_path):
    sheet = [
        ["Identifiant", "Statut", "Note", "Note maximale"],
        ["Participant 7", "Remis", "", "3"],
    ]
    assert filled(written(tmp_path, sheet), "Note", total("Participant", "7"))[0][1][2] == "2"


def test_anonymous_hand_ins_are_refused_as_such(tmp_path):
    with pytest.raises(ValueError, match="anonymous"):
        Gradebook(written(tmp_path, CANVAS), "Lab 8").check_students([Student("anon", "aB3xZ")])


@pytest.mark.parametrize(
    ("sheet", "column", "complaint"),
    [
        (CANVAS, None, r'one of "Lab 7 \(54\)", "Lab 8 \(55\)"'),
        (CANVAS, "Current Score", "no column for marks called"),
        (changed(CANVAS, 0, 4, "Lab 8 (54)"), "Lab 8", "more than one column"),
        (changed(CANVAS, 2, 5, "0.00"), "Lab 8", "above 0"),
        (changed(CANVAS, 2, 5, "1,000"), "Lab 8", "two ways"),
        (CANVAS[:2] + CANVAS[3:], "Lab 8", "Points Possible"),
        (changed(MOODLE, 1, 4, "50.00"), None, "one number in every row"),
        (GERMAN, None, 'one of "Bewertung"'),
        (changed(changed(MOODLE[:2], 0, 4, "Scale"), 1, 4, "Fail\nPass"), None, "on a scale"),
        (
            [
                ["ID", "Vollständiger Name", "Matrikelnummer", "Status", "Bewertung", "Skala"],
                ["Teilnehmer/in101", "Zoë Sample", "12345", "Abgegeben", "", "Nein\nJa"],
            ],
            None,
            "on a scale",
        ),
        ([["PK\3\4"]], None, "Save it as CSV"),
        ([], None, "no table"),
        ([["Name", "Email", "Mark"]], None, "no column `ID`"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused(tmp_path, sheet, column, complaint):
    with pytest.raises(ValueError, match=complaint):
        Gradebook(written(tmp_path, sheet), column)


def test_what_counts_and_whose_sheet_it_is_are_not_guessed(tmp_path, capsys):
    def status(*options):
        return main(["grade", str(tmp_path), "--gradebook", str(sheet), *options])

    sheet = written(tmp_path, MOODLE)
    save(lesson(), tmp_path / "ada" / "a.ipynb")
    assert status() == 2
    assert "same class and assignment" in capsys.readouterr().err
    save(lesson(), tmp_path / "Bo Sample" / "a.ipynb")
    save(lesson("07_traversal_tables"), tmp_path / "Zoë Sample" / "a.ipynb")
    assert status() == 2
    assert f"--only {','.join(lessons_exercises(MERGE))}." in capsys.readouterr().err
    assert not (tmp_path / "export-marked.csv").exists()
    assert status("--only", "8") == 0
    assert "nothing of theirs could be marked\n  Zoë Sample (101)" in capsys.readouterr().out
