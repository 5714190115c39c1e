"""The vault: whatever the user does in it, a second export loses none of their work."""

import os
import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
import yaml

import projections
from journal import Campaign, JournalError
from tests.random_play import play_with
from tests.twins import lines_for, town

VAULT = Path("vault")
BLOCK = re.compile(rb"<!-- shadows:begin.*?<!-- shadows:end -->", re.DOTALL)
LINK = re.compile(r"(?<!\\)\[\[([^\]|]*)(?:\|[^\]]*)?]]")


def notes():
    return {path: path.read_bytes() for path in sorted(VAULT.rglob("*.md"))}


def names():
    return sorted(path.relative_to(VAULT).as_posix() for path in notes())


def text_of(name):
    return (VAULT / name).read_text("utf-8")


def properties(path):
    return yaml.safe_load(re.split(r"(?m)^---$", path.read_text("utf-8-sig", "replace"))[1])


def broken_links():
    """As Obsidian finds a note: by its name or the end of its path, in any case."""
    paths = [f"/{name.casefold()}" for name in names()]
    targets = (t for text in notes().values() for t in LINK.findall(text.decode(errors="replace")))
    return [t for t in targets if sum(p.endswith(f"/{t.casefold()}.md") for p in paths) != 1]


def edit(name, old, new):
    text = (VAULT / name).read_bytes()
    assert old in text
    (VAULT / name).write_bytes(text.replace(old, new, 1))


def write(name, more):
    with (VAULT / name).open("ab") as file:
        file.write(more)


@pytest.fixture
def export(cast):
    def export(options=""):
        return cast.json(f"export vault --out vault {options}")

    cast.given("session start Rain --date 2026-03-14\nlink Ada Rook ward\nalias Rook Crow")
    export()
    return export


def test_there_is_a_note_for_everything_and_every_link_resolves(city):
    done = city.json("export vault --out vault")
    folders = Counter(path.parent.name for path in notes())
    assert folders == {
        "PCs": 5,
        "NPCs": len(city.json("cast")) - 5,
        "Places": len(city.json("places")),
        "Factions": len(city.json("factions")),
        "Threads": len(city.json("threads --all")),
        "Sessions": 5,
    }
    assert (len(done["files"]), broken_links()) == (folders.total(), [])
    gannet = properties(VAULT / "NPCs/Mother Gannet.md")
    assert (gannet["aliases"], gannet["shadows_circle"]) == (["Grandmother"], "Night")
    assert gannet["shadows_links"] == ["[[Gannet's Flock|Gannet's Flock]]"]
    assert "[[Alderman Pike|Pike]] has had" in text_of("Sessions/Session 1 The Dry Harbor.md")
    before = notes()
    assert city.json("export vault --out vault")["written"] == []
    assert notes() == before


class Editor:
    """Does to a vault what people do, and remembers all that they wrote."""

    def __init__(self, dice):
        self.dice, self.written, self.frozen, self.names = dice, [], {}, set()

    def words(self, newline=b"\n"):
        odd = self.dice.choice(
            [b"", b"\t  ", "né 田中".encode(), b"\xe9", b"%% x %%", b"\n---\nk: v"]
        )
        self.written.append(f"mine-{len(self.written)}-".encode() + odd + b"." + newline)
        return self.written[-1]

    def act(self):
        path = self.dice.choice([p for p in notes() if p not in self.frozen])
        text = path.read_bytes()
        if BLOCK.search(text):
            ways = [
                self.add,
                self.add,
                self.property,
                self.alias,
                self.link,
                self.move,
                self.inside,
            ]
            self.dice.choice([*ways, self.copy, self.resave, self.own_note])(path, text)

    def add(self, path, text):
        at = self.dice.choice([len(text), BLOCK.search(text).start()])
        path.write_bytes(text[:at] + self.words(self.dice.choice([b"\n", b"\r\n"])) + text[at:])

    def _in_front(self, path, text, line):
        self.written.append(line)
        keys = [found.start() for found in re.finditer(rb"(?m)^shadows_", text)]
        at = self.dice.choice(keys)
        path.write_bytes(text[:at] + line + text[at:])

    def property(self, path, text):
        key = f"mine{len(self.written)}"
        forms = ["{0}:   'no'  # why\n", "{0}:\n- a\n- b\n", "# {0}\n", "{0}: |\n  a\n\n  b\n"]
        self._in_front(path, text, self.dice.choice(forms).format(key).encode())

    def alias(self, path, text):
        alias = f"Mine{len(self.written)}".encode()
        self.written.append(alias)
        if b"\naliases: [" in text:
            path.write_bytes(text.replace(b"\naliases: [", b"\naliases: [" + alias + b", ", 1))
        elif b"\naliases:" in text:
            self.written.pop()
        else:
            form = self.dice.choice([b"aliases:\n  - %s\n", b"aliases: %s\n"])
            path.write_bytes(text.replace(b"shadows_id", form % alias + b"shadows_id", 1))

    def link(self, path, text):
        other = self.dice.choice([p for p in notes() if "copy" not in p.name])
        self.written.append(f"|mine-{len(self.written)}]]".encode())
        path.write_bytes(text + f"[[{other.stem}".encode() + self.written[-1] + b"\n")

    def move(self, path, text):
        """In Obsidian, which mends the links to it."""
        new = VAULT / self.dice.choice(["", "My/Deep"]) / f"Mine {self.dice.random()}.md"
        new.parent.mkdir(parents=True, exist_ok=True)
        path.rename(new)
        self.names = self.names - {path} | {new}
        for other, was in notes().items():
            other.write_bytes(was.replace(f"[[{path.stem}|".encode(), f"[[{new.stem}|".encode()))
            if other in self.frozen:
                self.frozen[other] = other.read_bytes()

    def inside(self, path, text):
        at = text.index(b"<!-- shadows:end")
        path.write_bytes(text[:at] + self.words() + text[at:])
        self.frozen[path] = path.read_bytes()

    def copy(self, path, text):
        self.names.add(copy := path.with_stem(f"{path.stem} copy {self.dice.random()}"))
        copy.write_bytes(text)

    def resave(self, path, text):
        if b"mine" not in text.lower():
            path.write_bytes(
                b"\xef\xbb\xbf"
                + text.removeprefix(b"\xef\xbb\xbf").replace(b"\r", b"").replace(b"\n", b"\r\n")
            )

    def own_note(self, path, text):
        """Under a name that the story may yet come to use."""
        name = self.dice.choice(["zed", "Samuel", "ZMASK", "Session 2"])
        if name.casefold() not in [other.stem.casefold() for other in notes()]:
            (own := VAULT / f"{name}.md").write_bytes(self.words())
            self.frozen[own] = own.read_bytes()


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(int(os.environ.get("SHADOWS_SEEDS", 8))))
def test_no_byte_of_the_users_is_lost_and_every_link_resolves(seed):
    dice, mc = random.Random(seed), bool(seed % 2)
    editor = Editor(dice)
    with town() as campaign:
        projections.export_vault(campaign, VAULT, mc=mc)
        for _ in range(5):
            for _ in range(8):
                editor.act()
            had = [sum(text.count(words) for text in notes().values()) for words in editor.written]
            for line in [*lines_for(dice, 16), *play_with(dice, 2), "undo 2", "amend 8 --secret"]:
                with suppress(JournalError):
                    campaign.record(line)
            done = projections.export_vault(campaign, VAULT, mc=mc)
            now = notes()
            assert [sum(t.count(words) for t in now.values()) for words in editor.written] == had
            assert {path: now.get(path) for path in editor.frozen} == editor.frozen
            assert editor.names <= now.keys()
            assert broken_links() == []
            assert {VAULT / name for name in done["skipped"]} == {
                path for path, text in editor.frozen.items() if BLOCK.search(text)
            }
            assert projections.export_vault(campaign, VAULT, mc=mc)["written"] == []
            assert all(properties(Path(file))["shadows_id"] for file in done["files"])


def test_all_around_the_block_and_our_keys_is_byte_for_byte(export, cast):
    edit("NPCs/Rook.md", b"---\n", b"---\n# mine\nmood:   grim \n")
    edit("NPCs/Rook.md", b"<!-- shadows:begin", b"Before\r\n\xff\n<!-- shadows:begin")
    write("NPCs/Rook.md", b"After  \n\n\nno end")
    before = notes()[VAULT / "NPCs/Rook.md"]
    cast.given("die Rook")
    export()
    after = notes()[VAULT / "NPCs/Rook.md"]
    assert BLOCK.sub(b"", after) == BLOCK.sub(b"", before).replace(b'"active"', b'"dead"')
    assert b"DEAD" in after


def test_an_edited_block_is_skipped_and_reported_until_it_is_deleted(export, cast):
    edit("NPCs/Rook.md", b"Rook (Power)", b"Rook (Power, and tall)")
    before = text_of("NPCs/Rook.md")
    cast.given("harm Rook 1")
    assert "NPCs/Rook.md" in cast.shows("export vault --out vault")
    assert text_of("NPCs/Rook.md") == before
    (VAULT / "NPCs/Rook.md").write_bytes(BLOCK.sub(b"He is tall.", before.encode()))
    assert export()["skipped"] == []
    assert "He is tall.\n\n\n<!-- shadows:begin" in text_of("NPCs/Rook.md")
    assert "Harm: 1" in text_of("NPCs/Rook.md")


@pytest.mark.parametrize("marker", [rb"<!-- shadows:end -->", rb"<!-- shadows:begin.*?-->"])
def test_a_block_that_has_lost_an_end_is_left_alone(export, cast, marker):
    path = VAULT / "NPCs/Rook.md"
    path.write_bytes(before := re.sub(marker, b"", path.read_bytes()) + b"Mine")
    cast.given("harm Rook 1")
    assert (export()["skipped"], path.read_bytes()) == (["NPCs/Rook.md"], before)


def test_front_matter_that_obsidian_wrote_again_is_understood(export, cast):
    path = VAULT / "NPCs/Rook.md"
    again = yaml.safe_dump(properties(path) | {"aliases": ["Crow", "Beak"], "tags": ["villain"]})
    path.write_text(f"---\n{again}---\n{path.read_text().split('---', 2)[2]}")
    assert export()["written"] == []
    cast.given("alias Rook Jack\nstrike 8")
    export()
    assert (properties(path)["aliases"], properties(path)["tags"]) == (
        ["Beak", "Jack"],
        ["villain"],
    )


@pytest.mark.parametrize(
    "aliases",
    [
        b'[\n  "Crow", # one\n  Beak # two\n]',
        b'\n- "Crow" # one\n- Beak # two',
        b'[Beak, "Crow"] # one # two',
    ],
)
def test_comments_among_the_properties_outlive_ours(export, cast, aliases):
    edit("NPCs/Rook.md", b'["Crow"]', aliases)
    edit("NPCs/Rook.md", b'"active"', b'"active" # three')
    cast.given("alias Rook Jack\nstrike 8\ndie Rook")
    export()
    assert properties(VAULT / "NPCs/Rook.md")["aliases"] == ["Beak", "Jack"]
    assert re.findall(r"# (one|two|three)", text_of("NPCs/Rook.md")) in (
        ["one", "two", "three"],
        ["three", "one", "two"],
    )


def test_a_heading_added_to_one_of_our_links_is_an_edit(export):
    edit("NPCs/Rook.md", b"[[Ada|Ada]] (ward)", b"[[Ada#My theory|Ada]] (ward)")
    assert export()["skipped"] == ["NPCs/Rook.md"]


def test_broken_front_matter_is_left_and_named(export, cast):
    edit("NPCs/Rook.md", b"---\n", b"---\nmood: [grim\n")
    front = text_of("NPCs/Rook.md").split("<!--")[0]
    cast.given("die Rook")
    assert "front matter cannot be read" in export()["notices"][0]
    assert text_of("NPCs/Rook.md").startswith(front)
    assert "DEAD" in text_of("NPCs/Rook.md")


def test_a_file_that_was_renamed_outside_obsidian_is_found_and_linked(export):
    (VAULT / "NPCs/Rook.md").rename(VAULT / "The magister.md")
    export()
    assert ("NPCs/Rook.md" in names(), broken_links()) == (False, [])
    assert "[[The magister|Rook]]" in text_of("PCs/Ada.md")


def test_erased_words_leave_our_blocks_our_properties_and_our_file_names(export, cast):
    cast.given("npc Johnny\nalias Sam Johnny-boy\nrumor Johnny sings\nnote Johnny came")
    export()
    write("NPCs/Johnny.md", b"Mine")
    cast.given("erase --words Johnny --yes")
    export()
    assert "johnny" not in f"{notes()}".lower()
    assert sum(text.endswith(b"Mine") for text in notes().values()) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Plans.md", "Ask [[rook]] and [[NPCs/Sam#Sheet|Sam]]."),
        ("Plans.md", "Ask [him](NPCs/R%6Fok.md) and [Sam](<../NPCs/Sam.md#Sheet>)."),
        ("Map.canvas", '{"nodes":[{"file":"NPCs/Rook.md"},{"file": "NPCs/Sam.md"}]}'),
    ],
)
def test_a_name_that_the_user_has_linked_to_stays_and_is_reported(export, cast, name, text):
    (VAULT / name).write_text(text)
    cast.given("rename Rook Raven\nstrike 5")
    notices = export()["notices"]
    assert ["Rook.md" in notices[0], "Sam.md" in notices[1]] == [True, True]
    assert "Raven (Power)" in text_of("NPCs/Rook.md")
    assert "Sam" not in text_of("NPCs/Sam.md")


def test_secrets_stay_out_and_one_kind_of_vault_is_never_written_over_the_other(export, cast):
    cast.given("""
        npc Vesper --secret
        link Rook Vesper pawn
        threat Vesper wakes --clock 4
        rumor hush --secret
        amend 5 --secret
    """)
    assert export()["removed"] == ["NPCs/Sam.md"]
    assert not re.search("Vesper|hush|pawn|wakes|Sam", f"{notes()}")
    before = notes()
    for out in ("vault", "vault/mine", "."):
        cast.refuses(f"export vault --out {out} --mc", "players' vault")
    assert notes() == before
    assert "secrets" in cast.shows("export vault --out mine --mc")
    assert "pawn" in Path("mine/NPCs/Vesper.md").read_text()
    for out in ("mine", "mine/players"):
        cast.refuses(f"export vault --out {out}", "your own vault")


def test_any_name_gets_a_file_of_its_own_inside_the_folder(cast):
    odd = [
        "../../out",
        "CON",
        "a#b|c^d:e%%f",
        "[x]",
        "Rook?",
        "Rook*",
        "nul.txt",
        ".git",
        "???",
        "田" * 100,
        "a\\b",
        "x.",
    ]
    with Campaign.open("campaign.shadows") as campaign:
        for name in odd:
            campaign.record_all([f"rumor -- {name}", f"threat -- {name.upper()}"])
        campaign.record('npc "Q]] [[Z|é"')
        campaign.record("link Ada @30")
        done = projections.export_vault(campaign, VAULT)
    assert len(notes()) == len(done["files"]) == len({p.name.casefold() for p in notes()})
    for path in notes():
        assert path.parent.parent == VAULT
        assert not re.search(r'[#|^:\[\]<>"?*\\]|%%|^\.|^(con|nul)\.|[. ]\.md$', path.name, re.I)
        assert len(path.name.encode()) < 140
    assert broken_links() == []


def test_users_text_cannot_end_the_block_or_become_markup(export):
    text = "a\n<!-- shadows:end -->\n\n# b %% c [[Nowhere]] #tag ==d== $e$ !Rook"
    with Campaign.open("campaign.shadows") as campaign:
        for verb in ("note", "rumor", "scene", "detail Rook drive"):
            campaign.record(f"{verb} {text}")
    export()
    assert (export()["written"], export()["skipped"], broken_links()) == ([], [], [])
    night = text_of("Sessions/Session 1 Rain.md")
    assert night.count("<!-- shadows:end -->") == 1
    assert "\n\n" + r"\# b \%\% c \[\[Nowhere\]\] \#tag =\=d=\= \$e\$ \![[Rook|Rook]]" in night


def test_another_campaigns_notes_in_the_same_vault_are_left_alone(export):
    before = notes()
    with town() as other:
        projections.export_vault(other, VAULT)
    assert notes().items() > before.items()
    assert broken_links() == []


def test_a_vault_that_cannot_be_written_is_left_as_it_was(export, cast):
    cast.given("harm Ada 1\nplace Pier")
    (VAULT / "Places").write_text("mine")
    before = notes()
    cast.refuses("export vault --out vault", "Places is a file", status=3)
    assert notes() == before
    cast.refuses("export vault --out campaign.shadows", "is a file")
    cast.refuses("export vault --out campaign.shadows/x", "Cannot", status=3)


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="anything can be written")
def test_a_read_only_note_stops_the_export_before_it_starts(export, cast):
    cast.given("harm Ada 1\nharm Rook 1")
    (VAULT / "NPCs/Rook.md").chmod(0o444)
    before = notes()
    cast.refuses("export vault --out vault", "Rook.md", "read-only", status=3)
    assert notes() == before


def test_a_note_that_is_saved_during_the_export_is_not_overwritten(export, cast, monkeypatch):
    from projections.vault.folder import Folder

    monkeypatch.setattr(Folder, "sign", lambda *_: write("NPCs/Rook.md", b"Just typed"))
    cast.given("harm Rook 1")
    assert "changed just now" in export()["notices"][0]
    assert text_of("NPCs/Rook.md").endswith("Just typed")


def test_importing_the_vault_brings_in_only_the_users_words(export, cast):
    assert cast.json("import notes vault")["entry"] is None
    edit("NPCs/Rook.md", b'aliases: ["Crow"]', b'aliases: ["Crow", Beak]')
    write("NPCs/Rook.md", b"\nHe fears bells.\n")
    edit("PCs/Ada.md", b"Ada, the", b"Brave Ada, the")
    receipt = cast.json("import notes vault --mc")
    filed = [(e["title"], e["text"]) for e in receipt["events"][1:]]
    assert filed == [("Rook", "He fears bells.\n\naliases: Beak")]
    assert "PCs/Ada.md" in receipt["notices"][1]
    cast.given("harm Rook 1\nalias Rook Jack")
    export()
    assert cast.json("import notes vault")["entry"] is None
