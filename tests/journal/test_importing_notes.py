"""Notes from files, however they were saved."""

import unicodedata
from pathlib import Path

import pytest

import projections
from journal import Campaign
from journal.text.values import MAX_TEXT

NOTE = "# The Café\n\nZoë meets Rook at the café, près de l'église.\n\n- naïve façade\n- harm Ada 3"


def save(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def filed(receipt):
    return [(e["title"], e["text"]) for e in receipt["events"] if e["kind"] == "prep_note_filed"]


def found(table, words, options="--mc"):
    return [
        (hit["file"], hit["text"]) for hit in table.json(f"search {words} {options}") if hit["file"]
    ]


def said(receipt):
    return "\n".join(receipt["notices"])


WAYS = {
    "UTF-8": NOTE.encode(),
    "with a mark": NOTE.encode("utf-8-sig"),
    "Windows": (NOTE + "\n").replace("\n", "\r\n").encode(),
    "an old Mac": NOTE.replace("\n", "\r").encode(),
    "Notepad's Unicode": NOTE.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": ("\ufeff" + NOTE).encode("utf-16-be"),
    "Notepad's ANSI": NOTE.encode("cp1252"),
    "with margins": f"\n\n{NOTE}\n\n  \n".encode(),
    "empty front matter": f"---\n---\n{NOTE}".encode(),
    "empty properties": f"\ufeff---\r\ntags:\r\naliases: []\r\n---\r\n\r\n{NOTE}".encode(),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_note_reads_the_same_however_it_was_saved_and_is_never_a_command(cast, way):
    save("Café.md", WAYS[way])
    receipt = cast.json("import notes Café.md --mc")
    assert filed(receipt) == [("Café", NOTE)]
    assert ("not UTF-8" in said(receipt)) == ("ANSI" in way)
    cast.then("Ada", harm=0)


def test_properties_are_kept_as_they_were_typed(cast):
    front = "title: No\ntags:\n  - fae\n  - 010\nboss: [[Rook]]\nseen: 2026-01-02\nplan: {a: b}"
    save("x.md", f"---\n{front}\n---\nBody")
    assert filed(cast.json("import notes x.md --mc")) == [
        ("No", "Body\n\ntags: fae, 010\nboss: [[Rook]]\nseen: 2026-01-02\nplan: {a: b}")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "---\ntags: [a\n---\nBody",
        "---\ntitle: a: b\n---\nBody",
        "---\ntitle: never closed\nBody",
        "---\nA line between rules.\n---\nBody",
        "---\n\tkey: tab\n---\nBody",
        "---\n# A heading\n---\nBody",
        "---\n\n## Scene one\nRook: hello # he lies\n\n---\nBody",
        "---\na: " + "[" * 3000 + "\n---\nBody",
    ],
    ids=range(8),
)
def test_broken_front_matter_is_kept_as_text_and_named(cast, text):
    save("prep/x.md", text)
    receipt = cast.json("import notes prep --mc")
    assert filed(receipt) == [("x", text)]
    assert "kept as plain text: x.md" in said(receipt)


def test_a_folder_gives_its_text_and_names_the_rest(cast):
    for name, content in {
        "a.md": "one",
        "deep/er/B.TXT": "two",
        "map.png": b"\x89PNG\r\n\x1a\n\0\0",
        "plot.docx": b"PK\3\4",
        "picture.md": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        "textedit.txt": r"{\rtf1\ansi Hello}",
        "sketch.excalidraw.md": "---\nexcalidraw-plugin: parsed\n---\n{}",
        "blank.md": " \n",
        ".obsidian/app.json": "{}",
        ".trash/old.md": "old",
        "._a.md": b"\0\5",
        "Thumbs.db": b"\0",
    }.items():
        save(f"prep/{name}", content)
    receipt = cast.json("import notes prep --mc")
    assert filed(receipt) == [("a", "one"), ("B", "two")]
    for name in ("map.png", "plot.docx", "picture.md", "textedit.txt", "sketch", "blank.md"):
        assert name in said(receipt)
    assert "obsidian" not in said(receipt)
    cast.refuses("import notes prep/map.png", "not a text file", status=2)
    cast.refuses("import notes prep/textedit.txt", "formatted document", status=2)
    cast.refuses("import notes nowhere", "Cannot read", status=2)
    cast.refuses("import notes prep --sheet A", "--sheet", status=2)


def test_a_long_note_is_split_at_its_headings_and_no_word_is_lost(cast):
    def words(count):
        return " ".join(f"w{n}" for n in range(count))

    code = "```\n# no heading\n```"
    text = (
        f"Opening\n\n# One\n\n{words(900)}\n\n## Small\n\n{code}\n\nTwo\n===\n\n"
        f"## Left\n\n{words(3000)}\n\n## Right\n\n{words(3000)}\n\n{words(3000)}\n\n"
        f"# {'x' * 30_000}"
    )
    save("long.md", text)
    notes = filed(cast.json("import notes long.md --mc"))
    titles = ["long", "long: One", "long: Two", "long: Left", "long: Right", "long: Right"]
    assert [title for title, _ in notes][:6] == titles
    assert max(len(text) for _, text in notes) <= MAX_TEXT
    assert "".join("".join(text for _, text in notes).split()) == "".join(text.split())
    assert cast.json("import notes long.md")["entry"] is None


def test_prep_is_secret_and_is_found_by_search_and_about(cast):
    save("prep/Rook.md", "# Wants\n\nThe lighthouse.")
    save("prep/docks.md", "Fog.\n\nRook keeps a boat here.")
    before = [cast.json(view) for view in ("log", "about Rook", "recap", "brief")]
    assert "lighthouse" not in cast.shows("import notes prep")
    assert [cast.json(view) for view in ("log", "about Rook", "recap", "brief")] == before
    assert found(cast, "lighthouse", "") == []
    assert found(cast, "lighthouses") == [("prep/Rook.md", "# Wants\n\nThe lighthouse.")]
    prep = cast.json("about Rook --mc")["prep"]
    assert [(one["title"], one["excerpt"], one["secret"]) for one in prep] == [
        ("Rook", "The lighthouse.", True),
        ("docks", "Rook keeps a boat here.", True),
    ]
    assert "Fog.\n\n            Rook keeps" in cast.shows("about Rook --mc --all")
    assert "lighthouse" not in cast.shows("recap --mc")
    assert cast.json("secrets --mc")[0]["text"] == "Imported notes from prep: Rook and docks"
    cast.given("reveal 6")
    assert len(found(cast, "lighthouse", "")) == 1


def test_importing_again_takes_only_what_changed_and_one_undo_takes_it_back(cast):
    for name in "abc":
        save(f"prep/{name}.md", f"bell {name}{name}")
    cast.given("import notes prep")
    first = found(cast, "bell")
    for same in ("prep", "prep/a.md", Path("prep").absolute(), "."):
        assert cast.shell("import", "notes", same).out.endswith("Nothing new to import.\n")
    save("prep/a.md", "bell changed")
    save("prep/c.md", "")
    save("prep/d.md", "bell new")
    assert filed(cast.json("import notes prep --mc")) == [("a", "bell changed"), ("d", "bell new")]
    assert sorted(text for _, text in found(cast, "bell")) == [
        "bell bb",
        "bell changed",
        "bell new",
    ]
    cast.given("undo")
    assert found(cast, "bell") == first
    cast.given("undo")
    assert found(cast, "bell") == []


def test_a_file_that_is_renamed_or_moved_is_the_same_note(cast):
    save("prep/a.md", "the bell rings at night by the pier")
    save("prep/b.md", "another bell")
    cast.given("import notes prep")
    Path("prep").rename("notes")
    Path("notes/b.md").rename("notes/c.md")
    save("notes/a.md", "the bell rings at noon by the pier")
    assert "2 moved" in cast.shows("import notes notes")
    assert sorted(file for file, _ in found(cast, "bell")) == ["notes/a.md", "notes/c.md"]


def test_a_name_is_the_same_in_either_unicode_form(cast):
    save("prep/Café.md", "bell")
    cast.given("import notes prep")
    Path("prep/Café.md").rename(unicodedata.normalize("NFD", "prep/Café.md"))
    assert cast.json("import notes prep")["entry"] is None


def test_a_note_whose_file_is_gone_stays_unless_it_is_pruned(cast):
    save("prep/a.md", "bell one")
    save("other/a.md", "bell of two minds")
    cast.given("import notes prep\nimport notes other")
    Path("prep/a.md").unlink()
    Path("other/a.md").unlink()
    assert "--prune" in cast.shows("import notes prep")
    assert len(found(cast, "bell")) == 2
    cast.given("import notes prep --prune")
    assert found(cast, "bell") == [("other/a.md", "bell of two minds")]


def test_a_public_import_leaves_out_what_is_not_for_the_players(cast):
    cast.given("npc Vesper --secret")
    save("prep/city.md", "The bell. %% Rook did it %% It rings.<!-- at\nmidnight -->")
    save("prep/mine.md", "---\npublish: false\n---\nbell hush")
    save("prep/plot.md", "Vesper has the bell")
    notices = cast.shows("import notes prep --public")
    assert ["city.md" in notices, "mine.md" in notices] == [True, True]
    assert found(cast, "bell", "") == [("prep/city.md", "The bell.  It rings.")]
    assert "Prep: plot" in cast.shows("secrets --mc")


@pytest.mark.parametrize(
    "text",
    [
        "---\nsecret: true\nsummary: Rook: the traitor\n---\nzebra",
        "\n---\nsecret: true\n---\nzebra",
        "---\nPrivate: Yes\n---\nzebra",
        "---\ntags: x # zebra\n---\nbell",
        '---\ntitle: Map %% zebra %%\ngm: "<!-- zebra -->"\n---\nbell',
        "<!-- shadows:begin a-b mc c d -->\n<!-- shadows:end -->\nzebra",
    ],
    ids=range(6),
)
def test_what_may_be_private_is_never_made_public_and_goes_if_it_was(cast, text):
    save("prep/a.md", "zebra, for all to see")
    cast.given("import notes prep --public")
    save("prep/a.md", text)
    assert "a.md" in cast.shows("import notes prep --public")
    assert found(cast, "zebra", "") == []


def test_a_note_can_be_made_public_and_a_later_secret_version_stays_secret(cast):
    save("prep/a.md", "bell one")
    save("prep/b.md", "bell hush")
    cast.given("import notes prep\nimport notes prep/a.md --public")
    assert cast.json("import notes prep")["entry"] is None
    save("prep/a.md", "bell two")
    assert "players keep" in cast.shows("import notes prep")
    assert found(cast, "bell", "") == [("prep/a.md", "bell one")]
    assert sorted(text for _, text in found(cast, "bell")) == ["bell hush", "bell two"]


@pytest.mark.parametrize("erasing", ["6", "--words Zqxname"])
def test_erased_words_go_and_do_not_come_back_with_the_file(cast, erasing):
    save("prep/a.md", "We met\nZqxname there.")
    cast.given(f"import notes prep\nerase {erasing} --yes")
    assert "erased" in cast.shows("import notes prep")
    assert b"Zqxname" not in Path("campaign.shadows").read_bytes()
    save("prep/a.md", "We met someone.")
    cast.given("import notes prep --again")
    assert found(cast, "met") == [("prep/a.md", "We met someone.")]


def test_prep_goes_with_a_sync_and_is_no_part_of_the_state(cast):
    save("a.md", "bell " * 3000)
    with Campaign.open("campaign.shadows") as campaign:
        scratch = campaign.what_if()
        assert campaign.import_notes("a.md", dry_run=True).receipt.is_dry_run
        scratch.import_notes("a.md")
        campaign.record("note meanwhile")
        campaign.sync(scratch)
        assert [hit["entry"] for hit in projections.search(campaign, "bell", mc=True)] == [7]
        assert projections.search(campaign, "bell") == []
        assert "bell" not in repr(campaign._journal.story.state)
