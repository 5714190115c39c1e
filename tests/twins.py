"""What the seeded properties share: a small city, a line for every verb, and all that is public."""

import json
import random
import re
from itertools import count

import projections
from journal import Campaign, JournalError
from journal.catalog import CATALOG
from journal.language.grammar import GRAMMAR
from journal.viewing import viewing
from projections import live, report
from projections.analytics.tables import TABLES
from tests.random_play import play_with
from tests.table import CAST, lines_of

PCS = {"Ada": "2", "Bo": "3", "Cy": "6"}
TOWN = [
    *lines_of(CAST)[1:],
    *lines_of("""
        pc Cy imp
        npc Gone
        npc Vic
        die Gone
        faction Lodge power size 2
        faction Court night size 2
        place Pier wild
        asset Lodge the mint
        asset Court a barge
        gear Ada a knife
        link Rook Lodge member
        detail Rook home the mill
        clock Flood +1
        rumor the tide turns
        session start --date 2026-01-01
        debt Ada owes Rook a ward x3
        debt Rook owes Bo a loan x2
        debt Cy owes Bo a scheme x2
        debt Sam owes Rook rent x2
        hold Ada 2
        ongoing Bo +1
        set Ada advances.pending 2
        harm Rook 1
        refuse Cy Bo 1,1
        roll Bo cool 4,4
        roll Lodge attack Court 4,3
    """),
]
# Each can be logged in TOWN.
PLAY = [
    line.strip()
    for line in """
    pc Zed wolf | npc Zed night --role zspy --faction Lodge | place Zcrypt | faction Zcabal night
    alias Rook Zjar | rename Rook Zmask | merge Vic into Sam | die Sam zfell | retire Sam
    detail Rook role zmole | detail Rook home zlair | link Sam Court zleader | unlink Rook Lodge
    gear Ada zcharm | gear Ada knife --drop | asset Lodge zvault | asset Lodge mint --to Court
    asset Lodge mint --lose | asset Court barge --vulnerable | clock Zdoom +1 | tick Flood
    clock Flood --end | thread zwho | rumor zsay | threat zbeast | resolve tide zturned
    debt Ada owes Sam zhush | cash Rook Sam zfetch | honor Sam Rook | forgive Rook Ada
    transfer Rook Ada to Bo | cash Bo Rook | refuse Ada Rook 4,4 | forfeit Cy Bo
    roll Court develop 5,5 | roll Ada escape 4,3 | assist Ada Bo 1,1 | hinder Ada Bo 1,1
    take 2 --entry 31 | harm Rook 2 zcut | harm Ada 1 zbite | heal Rook | scar Ada broken
    corrupt Ada | mark Ada wild | shift Ada --up wild --down power | intimacy Sam Rook zkiss
    intimacy Ada Rook | set Lodge size 3 | set Rook circle wild | adjust Court resources +1
    forward Ada +1 --when zsaying | ongoing Lodge -1 | hold Bo 1 --for zpool | spend Ada
    drop Bo ongoing | advance Ada move Reckless | learn Ada Bloodhound | use Ada regenerate
    note zpact | scene Zcellar | time-passes | session end | session start Znight --date 2026-01-02
    option help-marks on | revive Gone | hub Downtown called Zloop | gear Ada knife --to Rook
    pc Vic imp --was Vic | faction Zclub --group | harm Rook 1 --by Sam | pick Bo monarch Zqueen
    pick Ada qualities zfast | pick Ada debt1 Sam, zspoke | pick Ada moves Reckless
    star | star 30 | threat zrats --clock 3 --steps zgnaw | clock Flood --step 2 zwet
    clock Flood --threat tide | threat zsurge --clock Flood
    pick Bo relic zkey | pick Bo rival Rook | pick Cy boosts mind | pick Ada gear skip
    """.strip()
    .replace("\n", "|")
    .split("|")
]
SECRET_VERBS = {v.name for v in GRAMMAR.verbs().values() if v.is_play and v.command.can_be_secret}
assert CATALOG.commands.keys() > SECRET_VERBS
_NAMES = count()


def town():
    campaign = Campaign.create(f"town{next(_NAMES)}.shadows", "Harbor Lights")
    campaign.record_all(TOWN)
    return campaign


def lines_for(dice, count):
    """Of every verb, and of ordinary play. Many will be refused."""
    lines = [*dice.sample(PLAY, min(count // 2, len(PLAY))), *play_with(dice, count // 2)]
    dice.shuffle(lines)
    return [line.replace("--secret", "").strip() for line in lines if line != "reveal last"]


def answer(campaign, line, seed=0, **how):
    """The receipt or the refusal, with the same dice for the same seed."""
    random.seed(seed)
    try:
        receipt = campaign.record(line, **how)
    except JournalError as error:
        return {"error": (type(error), error.message, error.hint, error.suggestions)}
    return receipt.as_json() | {"lines": receipt.lines, "changes": receipt.changes}


def views(campaign, *, mc=False):
    """What is quick to ask after every line."""
    names = ("sheets", "cast", "places", "factions", "brief", "offers", "downtime", "clocks")
    found = {name: getattr(projections, name)(campaign, mc=mc) for name in names}
    for name in ("debts", "threads"):
        found[name] = getattr(projections, name)(campaign, all=True, mc=mc)
    found["latest"] = projections.log(campaign, all=True, last=3, mc=mc)
    return without_times(found)


def everything(campaign, *, mc=False):
    """Every view, page, stream and table."""
    found = views(campaign, mc=mc)
    found["log"] = projections.log(campaign, mc=mc)
    found["stream"] = list(campaign.follow(after=0, seconds=0, mc=mc))
    found["replay"] = projections.replay(campaign, mc=mc)
    found["recap"] = projections.recap(campaign, mc=mc)
    found["story"] = projections.recap(campaign, story=True, mc=mc)
    found["search"] = [projections.search(campaign, w, mc=mc) for w in ("Ada", "rook", "a ward")]
    found["options"] = projections.options(campaign)
    for at in (campaign.head // 2, campaign.head - 3):
        found[f"at {at}"] = projections.diff(campaign, at, mc=mc)
        found[f"logged {at}"] = projections.sheets(campaign, at=at, as_logged=True, mc=mc)
    for one in (*found["cast"], *found["factions"], *found["places"]):
        found[one["id"]] = projections.about(campaign, f"@{one['id']}", mc=mc)
    found["why"] = [projections.why(campaign, "@2", field, mc=mc) for field in ("debts", "harm")]
    viewers = [live.Viewer("table"), *(live.Viewer("player", pc) for pc in PCS.values())]
    for viewer, parts in live.parts(campaign, [live.Viewer("mc", None, mc), *viewers], {}).items():
        found[str(viewer)] = {name: p if isinstance(p, str) else p() for name, p in parts.items()}
    with viewing(campaign, mc=mc) as view:
        found["report"] = report.page(view)
        for name, table in TABLES.items():
            found[f"table {name}"] = list(zip(*table.cells(view, table.names), strict=True))
    return without_times(found)


def without_times(found):
    text = json.dumps(found, default=str)
    return json.loads(re.sub(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+]*", "", text))
