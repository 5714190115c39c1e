"""The SQL tables of the sheets: as they are now, and as each session left them."""

from journal.domain.terms import CIRCLES, CORRUPTION_BOXES, STATS
from journal.rules.cast.joining import Joined, NpcJoined
from journal.rules.playbooks.moves import MoveLearned
from journal.rules.setup.pcs import PcJoined
from journal.text.matching import bare
from journal.viewing import Moment, Sheets, View
from projections.analytics.declaring import WHO, Rows, table


@table(
    "id VARCHAR lasting",
    "name VARCHAR at present",
    "entry INTEGER the entry that brought them in",
    "kind VARCHAR pc or npc",
    "playbook VARCHAR null if none",
    "player VARCHAR null if none",
    "circle VARCHAR the home Circle; null for an ordinary mortal",
    "status INTEGER in that Circle",
    "state VARCHAR active, dead or retired",
    "harm INTEGER marked now",
    "armor INTEGER worn now",
    "corruption INTEGER marked now",
    "marks VARCHAR[] the Circles marked now",
    "advances_pending INTEGER earned and not yet taken",
    "pc_since INTEGER the entry that made them a PC; null for an NPC",
)
def characters(view: View) -> Rows:
    """One row a character, as they are now."""
    joins: list[tuple[Moment, Joined]] = [*view.events(PcJoined), *view.events(NpcJoined)]
    joined = {event.id: moment.entry for moment, event in joins}
    for c in view.state.people():
        yield (
            *(c.id, c.name, joined.get(c.id), c.kind, c.playbook, c.player),
            *(c.circle, c.circle and c.status.get(c.circle), c.state, c.harm, c.armor),
            *(min(c.corruption, CORRUPTION_BOXES), c.marks, c.advances_pending),
            (c.pc_since or joined.get(c.id)) if c.is_pc else None,
        )


@table(
    "session INTEGER its number",
    *WHO[2:],
    "playbook VARCHAR null if none",
    "circle VARCHAR the home Circle",
    "state VARCHAR active, dead or retired",
    "harm INTEGER boxes marked",
    "armor INTEGER worn",
    "scars VARCHAR[] those marked",
    "corruption INTEGER boxes marked",
    *(f"{stat} INTEGER the stat, less any scar" for stat in STATS),
    *(f"{circle} INTEGER the Circle's rating" for circle in CIRCLES),
    *(f"status_{circle} INTEGER Status in that Circle" for circle in CIRCLES),
    "marks VARCHAR[] the Circles marked",
    "advances INTEGER taken so far",
    "advances_pending INTEGER earned and not yet taken",
    "corruption_advances INTEGER taken so far",
    "corruption_advances_pending INTEGER earned and not yet taken",
    "forward INTEGER in all",
    "ongoing INTEGER in all",
    "hold INTEGER in all",
    "owes INTEGER unspent Debts that they owe",
    "owed INTEGER unspent Debts that they hold",
    "moves VARCHAR[] the playbook's moves that they have, by name",
    "advanced VARCHAR[] the basic moves that they have advanced",
)
def sheets(view: View) -> Rows:
    """One row for each PC at each session's end, as `sheet --session N` shows them. A session that
    is still open has them as they are now."""
    rulebook = view.rulebook()
    for chapter in view.chapters() if view.state.session_numbers else ():
        everyones = Sheets(chapter.end)
        for pc in chapter.end.pcs():
            sheet = everyones.totals(pc)
            starting = rulebook.starting_moves(pc, chapter.end.edition).values()
            yield (
                *(chapter.session, pc.name, pc.id, pc.playbook, pc.circle, pc.state),
                *(sheet["harm"], sheet["armor"], sheet["scars"], sheet["corruption"]),
                *map(pc.stat, STATS),
                *(pc.ratings[circle] for circle in CIRCLES),
                *(pc.status.get(circle, 0) for circle in CIRCLES),
                *(sheet["marks"], pc.advances_taken, pc.advances_pending),
                *(pc.corruption_advances_taken, pc.corruption_advances_pending),
                *(sheet["forward"], sheet["ongoing"], sheet["hold"], sheet["owes"], sheet["owed"]),
                list(dict.fromkeys([*(move.name for move in starting), *pc.moves])),
                sheet["advanced"],
            )


@table(
    *WHO[2:],
    "move VARCHAR its short name, as in `rolls`; null for one that we do not know",
    "name VARCHAR as the sheet has it",
    "starting BOOLEAN it comes with the playbook",
    "learned_entry INTEGER null if it was not learned in an entry of its own",
    "learned_session INTEGER likewise, and outside a session",
)
def moves(view: View) -> Rows:
    """One row for each playbook's move that is on a PC's sheet now."""
    rulebook, edition = view.rulebook(), view.state.edition
    learned = {
        (view.state.present_id(event.who), event.move): (moment.entry, moment.session)
        for moment, event in view.events(MoveLearned)
    }
    for pc in view.state.pcs():
        keys = {bare(move.name): key for key, move in rulebook.moves_of(pc, edition).items()}
        starting = [move.name for move in rulebook.starting_moves(pc, edition).values()]
        for name in dict.fromkeys([*starting, *pc.moves]):
            when = learned.get((pc.id, name), (None, None))
            yield pc.name, pc.id, keys.get(bare(name)), name, name in starting, *when
