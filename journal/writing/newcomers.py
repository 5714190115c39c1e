"""A player who has no PC yet. They may make one, in a city without secrets, and do nothing else."""

from collections.abc import Callable

from journal.catalog import CATALOG
from journal.domain.command import prepared
from journal.domain.dice import Dice
from journal.domain.follow_up import Proposal
from journal.domain.remarks import PlayerLogged
from journal.errors import NotAllowedError, RefusedError
from journal.history.decider import Decider, Draft
from journal.language.commands import from_outside
from journal.language.effects import read_effect
from journal.language.syntax import ParsedLine
from journal.rules.setup.pcs import Pc
from journal.secrecy.filter import SecretFilter
from journal.storage.repository import Repository
from journal.text import values

NO_PC_YET = "@new"  # in place of a player's PC
MOST_PCS = 12  # in play, before only the MC can add more
_THEIRS = {"name", "playbook", "player"}


class NewPlayer:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    def read(self, line: str | ParsedLine) -> ParsedLine:
        if isinstance(line, str) or not isinstance(line.what, Proposal) or line.mc:
            raise _only_a_pc()
        return line

    def draft(self, line: ParsedLine, throw: Callable[[], Dice]) -> Draft:
        assert isinstance(line.what, Proposal)
        pc = from_outside(line.what)
        if not isinstance(pc, Pc) or not pc.stored()["data"].keys() <= _THEIRS:
            raise _only_a_pc()
        pc = pc.but(name=values.name(pc.name), player=pc.player and values.name(pc.player))
        story, rulebook = self._repository.story, self._repository.rulebook
        secrets = SecretFilter(story, mc=False)
        city = secrets.players_city()
        if len(city.active_pcs()) >= MOST_PCS:
            raise RefusedError(f"The table has {MOST_PCS} PCs already.", "Ask the MC to add yours.")
        decider = Decider(
            story, CATALOG, rulebook, throw, read_effect, pc.name, False, secrets.hides_for_itself
        )
        # A secret name may not refuse theirs, as that would give it away.
        known = decider.context(city, decider.number)._replace(now=city)
        draft = decider.play(prepared(pc, known), known)
        joined, *rest = draft.events()
        signature = PlayerLogged(pc=str(decider.number), words=(pc.name,))
        return draft._replace(sections=[(None, (joined, signature, *rest))], author=pc.name)


def _only_a_pc() -> NotAllowedError:
    return NotAllowedError(
        "All that you can do here is make a PC.", "Give a name, a playbook and who plays them."
    )
