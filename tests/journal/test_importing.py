from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.effort import effort
from tests.table import Table

CAST = """\
name,kind,playbook,circle,player,blood,harm,status.power,marks
Zoë,pc,wolf,,Jo,3,2,1,"night, wild"
Kit,pc,,wild,,,,,
Old Tom,npc,,power,,,,2,
Pat,npc,,,,,,,
"""
DEBTS = 'debtor,creditor,count,reason\nAda,Rook,2,"a ward, renewed"\nSam,Bo,,\n'


def semicolons(text):
    return text.replace(",", ";").replace("night; wild", "night, wild")


def reordered(text):
    return "\n".join(
        ",".join([*row.split(",")[1:], row.split(",")[0]]) for row in text.splitlines()
    )


FORMS = {
    "clean": CAST.encode(),
    "semicolons": semicolons(CAST).encode(),
    "tabs": semicolons(CAST).replace(";", "\t").encode(),
    "reordered": reordered(CAST).encode(),
    "headings": CAST.replace("name,kind", "NAME, Kind ")
    .replace("status.power", "Power Status")
    .encode(),
    "title and gaps": ("Our city, 2026\n\n" + CAST.replace("\nKit", "\n,,,,\n\nKit")).encode(),
    "pasted from a chat": f"```csv\n{CAST}```\n".encode(),
    "mark": CAST.encode("utf-8-sig"),
    "utf-16": CAST.replace("\n", "\r\n").encode("utf-16"),
    "windows": CAST.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": CAST.replace("\n", "\r").encode(),
    "spreadsheet numbers": CAST.replace("Jo,3,2", "Jo,+3,2.0").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_cast_comes_in_however_it_was_saved(cast, form):
    Path("cast.csv").write_bytes(FORMS[form])
    cast.when("import cast cast.csv")
    cast.then("Zoë", name="Zoë", player="Jo", stats__blood=3, stats__heart=-1, harm=2)
    cast.then("Zoë", status__power=1, marks=["night", "wild"]).then("Kit", kind="pc", circle="wild")
    cast.then("Old Tom", kind="npc", status={"power": 2}).then("Pat", circle=None)
    assert len(cast.json("cast")) == 8
    assert len(cast.when("undo").json("cast")) == 4


def test_a_second_import_doubles_nothing_and_brings_back_no_spent_debt(cast):
    Path("cast.csv").write_text(CAST, "utf-8")
    Path("debts.csv").write_text(DEBTS)
    cast.given("import cast cast.csv\nimport debts debts.csv\nhonor Ada Rook")
    cast.then("Ada", owes=1).then("Bo", owed=1)
    assert cast.json("import cast cast.csv")["entry"] is None
    assert cast.json("import debts debts.csv")["entry"] is None
    Path("debts.csv").write_text(DEBTS + "Sam,Bo,,\n")
    cast.when("import debts debts.csv").then("Ada", owes=1).then("Bo", owed=2)


def test_every_bad_row_is_named_and_nothing_comes_in(cast):
    Path("d.csv").write_text(DEBTS + "Adda,Bo,,\nBo,Bo,,\nBo,Ada,many,\nBo,Ada,1,a,b\n")
    cast.refuses("import debts d.csv", "d.csv:4: No one", "d.csv:5", "d.csv:6", "d.csv:7", "4 rows")


def test_a_row_of_totals_does_not_join_the_cast(cast):
    Path("c.csv").write_text("name,harm\nVic,2\nTotal,2\n")
    cast.refuses("import cast c.csv", "c.csv:3", "totals", status=2)


def test_the_wrong_file_is_refused(cast):
    Path("d.csv").write_text(DEBTS)
    cast.refuses("import cast d.csv", "no header row with name", status=2)
    cast.refuses("import cast campaign.shadows", "not a text file", status=2)


def test_a_column_that_means_nothing_to_us_is_named(cast):
    Path("c.csv").write_text("name,looks\nVic,tall\n")
    cast.when("import cast c.csv").reminded("left out: looks")


@pytest.mark.parametrize(
    ("what", "sound"), [("cast", CAST), ("debts", DEBTS)], ids=["cast", "debts"]
)
def test_any_text_is_imported_or_refused(cast, what, sound):
    cells = st.sampled_from(["pc", "npc", "wolf", "night", "none", "4", "-9", '"', ",", "\n", "@2"])

    @settings(max_examples=effort(30, 150))
    @given(st.integers(0, len(sound)), st.integers(0, 9), cells | st.text(max_size=20))
    def feed(start, length, patch):
        Path("x.csv").write_text(sound[:start] + patch + sound[start + length :], "utf-8")
        ran = Table().attempt(f"import {what} x.csv --dry-run")
        assert ran.out if ran.status == 0 else ran.status in (1, 2) and "x.csv" in ran.err

    feed()


def test_in_a_first_edition_journal_a_faction_row_is_a_group(table):
    Path("cast.csv").write_text("name,kind,circle\nThe Choir,faction,power\n")
    table.given("init --edition 1")
    table.given("import cast cast.csv").then("Choir", kind="faction", circle="power", size=None)


def test_a_webhooks_key_in_a_cell_is_kept_out_of_the_journal(cast):
    Path("cast.csv").write_text("name,drive\nVic,https://discord.example/api/webhooks/123/abcDEF")
    cast.refuses("import cast cast.csv", "webhook", status=2)
    assert "abcDEF" not in cast.attempt("import cast cast.csv").err
