"""Files as people save them: nothing is dropped or garbled without a word."""

import zipfile
from pathlib import Path

import openpyxl
import pytest

from journal.text.files import read_text


def workbook(rows, prepare=lambda book: None):
    book = openpyxl.Workbook()
    book.active.title = "Cast"
    for row in rows:
        book.active.append(row)
    prepare(book)
    book.save("w.xlsx")


def ods(*rows):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))

    def cell(text, more=""):
        kind = 'office:value-type="string"'
        return f"<table:table-cell {kind} {more}><text:p>{text}</text:p></table:table-cell>"

    body = "".join(
        "<table:table-row>"
        + "".join(cell(*c) if c else "<table:covered-table-cell/>" for c in row)
        + "</table:table-row>"
        for row in rows
    )
    with zipfile.ZipFile("w.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f'<office:document-content {spaces} xmlns:calcext="urn:calc"><office:body>'
            f'<office:spreadsheet><table:table table:name="One">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def test_a_workbook_comes_in_and_says_what_it_passed_over(cast):
    def prepare(book):
        book.active.merge_cells("B4:E4")
        book.active.merge_cells("C5:C6")
        book.create_sheet("Old", 0).append(["name"])
        book["Old"].append(["Zed"])

    rows = [["Our city"], [], [None, "NPC Name", "Circle", "Status", "Secret"], [None, "THE NIGHT"]]
    rows += [[None, "Renée", "night", 2, False], [None, 1984, None, 1.0, True, "stray"]]
    workbook([*rows, [None, None, None, None, False]], prepare)
    cast.when("import cast w.xlsx").then("Renée", status={"night": 2}).then(
        "1984", status={"night": 1}
    )
    cast.reminded("and not Old").reminded("heading: row 4").reminded("left out: row 6")
    assert len(cast.json("cast")) == 5
    cast.when("import cast w.xlsx --sheet old").then("Zed", harm=0)
    cast.refuses("import cast w.xlsx --sheet new", "Old and Cast", status=2)


@pytest.mark.parametrize(
    ("cell", "said"), [("#REF!", "the error #REF!"), ("=1+1", "no saved value")]
)
def test_a_cell_with_no_value_is_not_taken_for_an_empty_one(cast, cell, said):
    workbook([["name", "Harm"], ["Vic", cell]])
    cast.refuses("import cast w.xlsx", "w.xlsx:2", "Harm", said, status=2)


def test_an_open_document_has_its_merged_cells_and_errors_read_too(cast):
    header = [("debtor",), ("creditor",)]
    ods(header, [("Ada", 'table:number-rows-spanned="2"'), ("Bo",)], [(), ("Rook",)])
    cast.when("import debts w.ods").then("Ada", owes=2)
    ods(header, [("Ada",), ("#N/A", 'calcext:value-type="error"')])
    cast.refuses("import debts w.ods", "#N/A", status=2)


def test_a_broken_or_boundless_workbook_is_refused(cast):
    workbook([["name"], ["Vic"]], lambda book: book.active.cell(500_000, 150, "x"))
    cast.refuses("import cast w.xlsx", "too large", status=2)
    Path("w.xlsx").write_bytes(Path("w.xlsx").read_bytes()[:2000])
    cast.refuses("import cast w.xlsx", "not a workbook", status=2)


@pytest.mark.parametrize("heading", ["NPC", "NPC Name", "Character Name", "Full name", "Name:"])
def test_a_name_has_many_headings(cast, heading):
    Path("c.csv").write_text(f"{heading},Status,Secret\nVic,Dead,FALSE\nPat,Alive,\n,,FALSE")
    cast.when("import cast c.csv").reminded("Status").then("Vic", state="dead").then(
        "Pat", state="active"
    )


@pytest.mark.parametrize(
    ("what", "text", "words"),
    [
        ("cast", "Who,Looks\nVic,tall", ["'Who' and 'Looks'"]),
        ("cast", "name,Status\nVic,Missing", ["column Status", "'Missing'"]),
        ("debts", "debtor,creditor,reason,\nAda,Rook,a ward, a key", ["more cells"]),
        ("debts", "debtor,creditor,count\nAda,Rook,2\nTotal,,2", ["totals"]),
        ("cast", 'name\n"Vic\nPat\nKit', ["stray quote"]),
        ("cast", "name\n" + "x\n" * 5001, ["5,000 rows"]),
        ("cast", "," * 5_000_000, ["no header row"]),
    ],
    ids=range(7),
)
def test_a_refusal_names_what_is_wrong(cast, what, text, words):
    Path("c.csv").write_text(text)
    cast.refuses(f"import {what} c.csv", *words, status=2)


def test_pasted_quotes_line_breaks_and_blank_counts(cast):
    Path("c.tsv").write_text('name\tharm\n"Big" Tom\t1')
    Path("d.csv").write_text('debtor,creditor,count,reason\nAda,Tom,n/a,"a ward\nand a key"')
    cast.given("import cast c.tsv\nimport debts d.csv").then("Tom", name='"Big" Tom', owed=1)
    for view in ("sheet Ada", "recap"):
        assert "a ward and a key" in cast.shows(view)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Renée", "macroman"), ("Zoë", "macroman"), ("Łucja", "cp1250"), ("Вера", "cp1251")]
    + [(name, "cp1252") for name in ("Renée", "François")],
)
def test_a_guessed_encoding_is_named(cast, name, encoding):
    Path("c.csv").write_bytes(f"name\n{name}".encode(encoding))
    cast.when("import cast c.csv").reminded(encoding).then("@6", name=name)
    Path("n.session").write_bytes(f"note {name}".encode(encoding))
    assert encoding in cast.shows("run n.session")
    assert cast.json("brief")["notes"] == [name]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [(name, "cp1252") for name in ("O’Brien", "Åsa Müller", "Ñ")],
)
def test_a_file_too_short_to_tell_says_that_it_was_a_guess(cast, name, encoding):
    Path("c.csv").write_bytes(f"name\n{name}".encode(encoding))
    assert "add --encoding NAME" in cast.shows("import cast c.csv --dry-run")
    cast.when(f"import cast c.csv --encoding {encoding}").then("@6", name=name)
    Path("n.session").write_bytes(f"note {name}".encode(encoding))
    assert "not UTF-8" not in cast.shows(f"run n.session --encoding {encoding}")
    assert cast.json("brief")["notes"] == [name]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "OTTO owes Zoë",
        "BMW crew, 龍",
        "note +AGE- ~{<:Ky~}",
        "# coding: cp1251\nnote Zoë",
        '<meta charset="cp500">',
        "note \x1b[31m",
        "rain " * 100 + "\x0c",
        pytest.param("rain " * 100_000 + "é", id="a late accent"),
    ],
)
def test_utf_8_is_never_taken_for_anything_else(tmp_path, text):
    (tmp_path / "n").write_bytes(text.encode())
    assert read_text(tmp_path / "n") == (text, "")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Déjà Vu", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")]
    + [("Bête Noire", "cp1252"), ("Don’t Blink", "cp1252"), ("Дежавю", "cp1251")],
)
def test_house_rules_are_read_however_notepad_saved_them(cast, name, encoding):
    rules = f'[moves.again]\r\nname = "{name}"\r\nrolls = "mind"\r\n'
    Path("house-rules.toml").write_bytes(rules.encode(encoding))
    assert cast.when("roll Ada again 4,3").receipt["events"][0]["move_name"] == name


def test_an_encoding_can_be_given(cast):
    Path("c.csv").write_bytes("name\n黒川".encode("shift-jis"))
    cast.when("import cast c.csv --encoding shift-jis").then("@6", name="黒川")
    cast.refuses("import cast c.csv --encoding klingon", "not an encoding", status=2)


def test_a_run_has_a_limit_on_its_events(cast, monkeypatch):
    monkeypatch.setattr("journal.writing.transaction.MOST_EVENTS", 150)
    Path("n.session").write_text("debt Ada owes Bo --count 99\n" * 2)
    cast.refuses("run n.session", "150 events", status=2)
