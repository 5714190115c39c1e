"""Who took part in a moment of play. The spotlight and the brief count the same way."""

from journal.domain.marks import PERSON
from journal.viewing import Moment

BECOMING_A_PC = ("pc_joined", "npc_became_pc")
# Entries that keep the books, and put no one in the spotlight.
_BOOKKEEPING = {
    "alias_added",
    "character_renamed",
    "clock_started",
    "fact_ended",
    "fact_noted",
    "field_adjusted",
    "field_set",
    "gear_handed_on",
    "move_learned",
    "moves_advanced",
    "npc_joined",
    "npcs_merged",
    "session_started",
    "step_picked",
    *BECOMING_A_PC,
}


def parties_to(moment: Moment) -> list[str]:
    """Each once, by the id that they had then."""
    leads = (lead for lead in moment.leads if lead.kind not in _BOOKKEEPING)
    return list(dict.fromkeys(who for lead in leads for who in lead.ids(PERSON)))
