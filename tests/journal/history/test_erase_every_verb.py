"""Whatever words any verb is given, erasing them leaves no trace, and the play as it was."""

import json
import re
from pathlib import Path

import pytest

import projections
from journal import Campaign
from journal.catalog import CATALOG
from journal.domain.marks import WORDS, marked
from journal.language.grammar import GRAMMAR
from journal.rewriting.fields import texts_in
from journal.text.erased import STAND_IN
from tests.twins import everything, town

WORD = re.compile(r"zqx[a-z]+", re.IGNORECASE)
# Each row gives words to a verb, and then goes on in ways that repeat them. N is its first entry.
# In a row that starts with a star some of the words are a name, which only --words erases.
ROWS = """
    * amend 1 init zqxtitle --why zqxwhy
    * pc Zqxname wolf --player Zqxplayer; harm zqxn 1; roll Zqxname let-it-out 5,4; take 1
    * npc Zqxname night --role zqxrole --drive zqxdrive --home zqxhome; debt Ada owes zqxna
    * place Zqxname --role zqxrole --drive zqxdrive --home zqxhome; link Ada Zqxname
    * faction Zqxname --role zqxrole --drive zqxdrive --home zqxhome; roll Zqxname develop 5,5
    * hub Downtown called Zqxname; link Ada Zqxname
    * pick Bo monarch Zqxname: zqxtext; use Bo faerie-magic; take 3
    * pc Zqxname imp --was Vic --player Zqxplayer; harm Zqxplayer 1
    pick Ada qualities zqxone; pick Ada gear zqxgear; gear Ada zqxge --to Bo
    pick Ada debt1 Sam, zqxreason; honor Ada Sam --about zqxrea
    gear Ada zqxgear --as zqxkey; gear Ada zqxge --to Rook
    use Bo faerie-magic; take 3 Rook zqxreason
    * alias Rook Zqxalias; harm zqxal 1
    * rename Rook Zqxname; rename Zqxname Crow
    * npc Zqxname; merge Zqxname into Sam; harm zqxn 1
    * pc Zqxname imp; @Zqxname note zqxnote; @Zqxname roll Zqxname let-it-out 4,4 --why zqxwhy
    npc Mia --role zqxrole; detail Mia role
    die Sam zqxtext
    retire Sam --why zqxwhy; revive Sam --why zqxback
    detail Rook zqxkey zqxtext; detail Rook zqxother zqxmore; detail Rook zqxkey
    link Sam Court zqxtext; unlink Sam Court zqxte
    gear Ada zqxgear; gear Ada zqxge --drop
    asset Lodge zqxasset; asset Lodge zqxas --vulnerable; asset Lodge zqxasset --to Court
    clock Zqxclock +1 --why zqxwhy; tick zqxcl --why zqxagain; clock Zqxclock --size 8
    clock Zqxclock --for Ada; clock Zqxother --for Ada; adjust Ada zqxclock +2 --why zqxwhy
    clock Zqxclock --for Ada; set Ada zqxclock 3
    thread zqxtext; resolve zqxtext zqxoutcome
    rumor zqxtext; resolve N
    threat zqxtext --secret; reveal N
    threat zqxtext --clock 4 --steps zqxstep; tick zqxte; resolve zqxtext
    threat zqxtext --clock Zqxclock; clock Zqxclock --step 1 zqxstep; tick zqxcl --steps zqxmore; tick zqxcl
    clock Zqxclock; thread zqxtext; clock Zqxclock --threat zqxte; star
    debt Ada owes Sam zqxreason x3; cash Sam Ada --about zqxrea -- zqxask; refuse Ada Sam 1,1 --about zqxreason --why zqxno; forfeit Ada Sam --about zqxreason --why zqxgone
    debt Ada owes Sam zqxreason x2; honor Ada Sam --about zqxreason --why zqxpaid; transfer Sam Ada to Bo --about zqxreason --why zqxsold; forgive Bo Ada --about zqxreason --why zqxfree
    debt Sam owes Ada zqxreason; roll Ada persuade --on Sam --debt --about zqxreason 4,4
    debt Sam owes Ada zqxreason --secret; reveal N --about zqxreason
    roll Ada blood --move Zqxlabel 3,1 --why zqxwhy; forward Ada +1 --for zqxlabel; roll Ada blood --move Zqxlabel 3,1; assist Bo Ada 6,6 --why zqxhelp; hinder Cy Ada 6,6 --why zqxharm
    ongoing Ada +1 --when zqxwhen --why zqxwhy; roll Ada cool 3,3 --use zqxwh; assist Ada Bo 3,3 --use zqxwhen; hinder Ada Bo 3,3 --use zqxwhen; refuse Ada Rook 3,3 --use zqxwhen; drop Ada ongoing --when zqxwhen --why zqxover
    forward Ada +1 --when zqxwhen --why zqxwhy
    roll Ada blood --move Zqxlabel 3,1; ongoing Ada +1 --for zqxlabel; drop Ada ongoing --for zqxlabel
    hold Bo 3 --for zqxpool --why zqxwhy; hold Bo 2 --for zqxother --until scene; spend Bo --for zqxpo --why zqxspent
    harm Ada 2 zqxwound; heal Ada --why zqxrest; harm Bo 1 s-harm zqxstun
    scar Ada broken --why zqxa; corrupt Ada --why zqxb; mark Ada wild --why zqxc
    shift Ada --up wild --down power --why zqxwhy
    intimacy Ada Rook zqxtext
    set Ada moves Zqxone,Zqxtwo --why zqxwhy; learn Ada Zqxone --forget
    set Rook drive zqxdrive; set Lodge size 3 --why zqxwhy; adjust Court resources +1 --why zqxmore
    adjust Lodge resources +3; take 1 zqxasset; asset Lodge zqxasset --lose
    advance Ada move Zqxmove --why zqxwhy; advance Ada other zqxtext
    learn Ada Bloodhound --why zqxwhy; use Ada regenerate zqxtext
    note zqxtext; amend N note zqxnew --why zqxwhy; strike N --why zqxgone; undo; undo; redo
    scene Zqxtitle; insert N note zqxtext --why zqxwhy
    time-passes --why zqxwhy; session start Zqxtitle --date 2026-01-02
    harm Ada 1 zqxwound --then debt Bo owes Sam zqxreason; honor Bo Sam
    @Ada note zqxnote; @Ada debt Ada owes Sam zqxreason; @Ada honor Ada Sam
"""
ROWS = [row.strip() for row in ROWS.strip().split("\n")]
# These can only be one of the game's terms, or a name in a rulebook. Files have their own tests.
NEVER_THE_USERS = {"pc.playbook", "pc.moves", "roll.what", "use.what"}
NEVER_THE_USERS |= {"pick.step", "pick.case", "hub.hub"}


def play(campaign, row):
    first = campaign.head + 1
    for line in row.removeprefix("* ").split("; "):
        player, line = line[1:].split(" ", 1) if line[0] == "@" else (None, line)
        campaign.record(re.sub(r"\bN\b", str(first), line), player=player)
    return first


def sheets(campaign):
    """Everyone's, with each of the words and whatever stands in for it as a star."""
    subjects = [projections.cast, projections.places, projections.factions]
    ids = [one["id"] for listed in subjects for one in listed(campaign, mc=True)]
    found = [projections.sheet(campaign, f"@{who}", mc=True) for who in ids]
    pairs = json.dumps(json.loads(json.dumps(found), object_pairs_hook=list))
    return WORD.sub("*", STAND_IN.sub("*", pairs))


def stored(campaign):
    return WORD.findall(Path(campaign.location).read_bytes().decode("latin-1"))


def traces(campaign):
    """In the file, in a new backup, and in all that the campaign, still open, shows the MC."""
    campaign.backup("new.jsonl")
    shown = json.dumps(everything(campaign, mc=True))
    return stored(campaign) + WORD.findall(shown + Path("new.jsonl").read_text("utf-8"))


@pytest.mark.sample(3)
@pytest.mark.parametrize("row", ROWS)
def test_words_that_are_erased_by_name_are_gone_and_the_sheets_stand(row):
    with town() as campaign:
        play(campaign, row)
        before, head = sheets(campaign), campaign.head
        assert stored(campaign)
        for word in sorted({word.lower() for word in WORD.findall(row)}, key=len, reverse=True):
            if word.encode() in Path(campaign.location).read_bytes().lower():
                campaign.erase(words=word)
        assert traces(campaign) == []
        assert sheets(campaign) == before
        assert campaign.verify()["entries"] > head


@pytest.mark.sample(3)
@pytest.mark.parametrize("row", [row for row in ROWS if row[0] != "*"])
def test_words_that_are_erased_by_entry_are_gone_and_the_sheets_stand(row):
    with town() as campaign:
        first = play(campaign, row)
        before, head = sheets(campaign), campaign.head
        campaign.erase(first, head)
        assert traces(campaign) == []
        assert sheets(campaign) == before
        assert campaign.verify()["entries"] == head + 1


@pytest.mark.sample(8)
@pytest.mark.parametrize("row", [row for row in ROWS if row[0] != "*"])
def test_the_words_of_one_entry_go_from_all_that_repeats_them(row):
    own = {word.lower() for word in WORD.findall(row.split("; ")[0])}
    with town() as campaign:
        first = play(campaign, row)
        before = sheets(campaign)
        campaign.erase(first if own else first + 1)
        scraps = [w for w in stored(campaign) if any(one.startswith(w.lower()) for one in own)]
        assert scraps == []
        assert sheets(campaign) == before


@pytest.mark.sample(0)
def test_the_rows_give_words_to_every_field_that_can_take_them():
    given = set()

    def note(stored):
        verb = stored["topic"].rpartition(".v")[0]
        given.update(
            f"{verb}.{f}" for f, value in stored["data"].items() if WORD.search(str(value))
        )

    for row in ROWS:
        with town() as campaign:
            for entry in campaign._journal.story.history.since(play(campaign, row) - 1):
                if entry.header.command:
                    note(entry.header.command)
                whys = (text for text in texts_in(entry) if text.name == "why")
                verb = entry.header.line.split()[0]
                given.update(f"{verb}.why" for text in whys if WORD.search(text.value))
    fields = {
        f"{name}.{field}"
        for name, verb in GRAMMAR.verbs().items()
        for field in marked(verb.command, WORDS)
        if field in verb.own
    }
    assert CATALOG.commands.keys() - GRAMMAR.verbs().keys() == {"several", "import", "import-notes"}
    assert fields - given == NEVER_THE_USERS, "Add a row that gives words to each of these"


@pytest.mark.parametrize("how", [{"first": 2}, {"words": "zqxrole"}])
def test_a_spreadsheets_words_are_erased_too(how):
    Path("cast.csv").write_text("name,role\nMia,zqxrole\nJo,cook")
    with Campaign.create("campaign.shadows") as campaign:
        campaign.import_cast("cast.csv")
        campaign.erase(**how)
        assert stored(campaign) == []
        assert [one["name"] for one in projections.cast(campaign)] == ["Mia", "Jo"]
