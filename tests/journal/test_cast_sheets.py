"""A cast sheet as an MC keeps one: with factions, headings, and things that are hidden."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from journal.text import matching

ROWS = [
    ["Debtor", "Creditor", "Reason", "Secret"],
    ["Ada", "Rook", "open", ""],
    ["Ada", "Rook", "hidden", ""],
    ["Ada", "Rook", "paid", ""],
    ["Bo", "Rook", "crossed", ""],
    ["Bo", "Sam", "hush", "yes"],
]


def imports(table, text, what="cast", options=""):
    Path("c.csv").write_text(text, "utf-8")
    return table.when(f"import {what} c.csv {options}")


def xlsx(rows, hidden_row=0, hidden_column="", struck=()):
    sheet = (book := Workbook()).active
    for row in rows:
        sheet.append(row)
    if hidden_row:
        sheet.row_dimensions[hidden_row].hidden = True
    if hidden_column:
        sheet.column_dimensions[hidden_column].hidden = True
    for cell in struck:
        sheet[cell].font = Font(strike=True)
    book.save("w.xlsx")
    return "w.xlsx"


def ods(rows, hidden_row=0, hidden_column="", struck=()):
    def hidden(is_hidden):
        return ' table:visibility="collapse"' if is_hidden else ""

    def cell(name, text):
        style = ' table:style-name="gone"' if name in struck else ""
        return f'<table:table-cell{style} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'  # noqa: E501

    columns = "".join(f"<table:table-column{hidden(c == hidden_column)}/>" for c in "ABCD")
    body = "".join(
        f"<table:table-row{hidden(n == hidden_row)}>"
        + "".join(cell(f"{c}{n}", text) for c, text in zip("ABCD", row, strict=False))
        + "</table:table-row>"
        for n, row in enumerate(rows, 1)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    with ZipFile("w.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:automatic-styles><style:style style:name="gone">'  # noqa: E501
            '<style:text-properties style:text-line-through-style="solid"/></style:style>'
            '</office:automatic-styles><office:body><office:spreadsheet><table:table table:name="S">'  # noqa: E501
            f"{columns}{body}</table:table></office:spreadsheet></office:body>"
            "</office:document-content>",
        )
    return "w.ods"


@pytest.mark.parametrize("save", [xlsx, ods])
def test_what_is_hidden_or_struck_through_is_left_out_and_named(cast, save):
    cast.when(f"import debts {save(ROWS, 3, 'D', ['A4', 'B4', 'C4', 'C5'])}")
    cast.reminded("Hidden, and so left out: row 3").reminded("through, and so left out: row 4")
    cast.reminded("struck through were left out: row 5")
    assert [debt["reason"] for debt in cast.json("debts")] == ["open", ""]
    assert len(cast.json("debts --mc")) == 3


@pytest.mark.parametrize("save", [xlsx, ods])
@pytest.mark.parametrize("heading", ["True name", "Role"])
def test_a_hidden_column_is_no_detail(cast, save, heading):
    book = save([["Name", heading, "Looks"], ["Cole", "Azrael", "tall"]], hidden_column="B")
    cast.when(f"import cast {book} --details").reminded(f"Hidden columns were left out: {heading}")
    cast.then("Cole", details={"looks": "tall"})


def test_a_hidden_sheet_or_column_of_names_is_not_read_unasked(cast):
    cast.refuses(f"import debts {xlsx(ROWS, hidden_column='A')}", "Debtor", "hidden", status=2)
    sheet = (book := Workbook()).create_sheet("Plots")
    sheet.append(["Name"]), sheet.append(["Cole"])
    sheet.sheet_state = "hidden"
    book.save("w.xlsx")
    cast.refuses("import cast w.xlsx", "hidden sheet", status=2)
    cast.given("import cast w.xlsx --sheet Plots").then("Cole", kind="npc")


def test_a_second_import_knows_those_who_were_renamed(cast):
    files = {"cast": "name\nMia\n", "debts": "debtor,creditor\nMia,Ada\n"}
    for what, text in files.items():
        imports(cast, text, what)
    cast.given("rename Mia Countess")
    assert [imports(cast, text, what).receipt["entry"] for what, text in files.items()] == [
        None
    ] * 2


def test_a_faction_column_gives_members_or_circles(cast):
    imports(cast, "name,circle,faction\nCole,night,Iron Lodge\nMia,,Wild\nJo,,lodge\n")
    assert [one["name"] for one in cast.json('cast --faction "Iron Lodge"')] == ["Cole", "Jo"]
    cast.then("Cole", circle="night").then("Mia", circle="wild", links=[])


def test_a_faction_that_only_secret_rows_name_is_secret(cast):
    imports(cast, "name,faction,secret\nCole,Cabal,x\nMia,Lodge,x\nJo,Lodge,\n")
    assert [one["name"] for one in cast.json("factions")] == ["Lodge"]
    assert [link["other"] for link in cast.sheet("Lodge")["links"]] == ["Jo"]


def test_a_type_that_is_no_kind_is_like_any_unknown_column(cast):
    imports(cast, "Name,Type\nCole,Vampire\nThe Pier,Location\n").reminded("left out: Type")
    cast.then("Cole", kind="npc", details={}).then("The Pier", kind="place")
    imports(cast, "Name,Type\nCole,Vampire\n", options="--details")
    cast.then("Cole", details={"type": "Vampire"})


def test_kinds_and_columns_are_what_they_say(cast):
    text = """\
name,kind,playbook,faction,size,drive,role,home,gear,assets,scars,mind
Cole,npc,,Lodge,tall,power,fixer,the mill,"a pistol (loud, close); keys",,a limp,
Lodge,faction,,,3,,,,,"the mint, a barge",,
Pier,place,,,,,market,,,,,
Zoë,pc,wolf,,,,,,a knife,,"fractured, broken",1
"""
    imports(cast, text).reminded("left out: size and scars")
    cast.then("Cole", details={"drive": "power", "role": "fixer", "home": "the mill"})
    cast.then("Cole", gear=["a pistol (loud, close)", "keys"]).then("Pier", kind="place")
    cast.then("Lodge", size=3, assets__secure=["the mint", "a barge"])
    cast.then("Zoë", scars=["fractured", "broken"], stats__mind=1, stats__spirit=0)
    assert [one["name"] for one in cast.json("cast --faction Lodge")] == ["Cole"]


def test_secret_details_take_in_the_columns_that_we_know(cast):
    imports(cast, "name,role,gear,faction\nCole,spy,a wire,Cabal\n", options="--details --secret")
    assert (cast.sheet("Cole")["known"], cast.json("factions")) == ([], [])
    cast.then("Cole", details={"role": "spy"}, gear=["a wire"])


def test_a_notice_names_a_row_with_no_number_and_a_heading(cast):
    imports(cast, "name,circle,harm\nTHE DOCKS,,\nCole,night,n/a\nUptown:,,\nMia,,\n")
    cast.reminded("taken for a heading: row 2 and 4").reminded("passed over: row 3")
    assert [one["name"] for one in cast.json("cast")[4:]] == ["Cole", "Mia"]
    imports(cast, "debtor,creditor,count\nOLD ONES,,\nAda,Cole,n/a\n", "debts")
    cast.reminded("taken for 1: row 3").reminded("heading: row 2")


def test_a_sheet_that_is_all_in_capitals_has_no_headings(cast):
    imports(cast, "name,circle\nCOLE,night\nMARA,\n").then("MARA", kind="npc")


def test_the_work_of_an_import_grows_no_faster_than_its_rows(cast):
    def work(rows, prefix):
        names = [f"{prefix} {n}" for n in range(rows)]
        before = matching.loose.cache_info()
        imports(cast, "name,role\n" + "".join(f"{name},guard\n" for name in names))
        imports(cast, "debtor,creditor\n" + "".join(f"{name},Ada\n" for name in names), "debts")
        cast.given("undo 2")
        after = matching.loose.cache_info()
        return after.hits + after.misses - before.hits - before.misses

    assert work(400, "Guard") < 5 * work(100, "Clerk")
