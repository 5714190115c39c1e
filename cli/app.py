"""The conversation at a terminal: with more verbs, and a campaign that is opened when needed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cli import locating
from cli.screen import Screen
from journal import Campaign, Receipt, UsageError
from journal.language.syntax import ParsedLine, Said
from projections.conversation.answers import Answer
from projections.conversation.talk import VERBS, Talk

# Loaded one by one until the verb turns up, so that logging a roll loads none.
PROGRAM = VERBS.with_more(
    "cli.verbs.hosting", "cli.verbs.backup", "cli.verbs.files", "cli.verbs.history"
)
_SAFE_IN_A_WHAT_IF = ("run", "import", "verify", "rebuild")  # the other actions write files


class App(Talk):
    verbs = PROGRAM
    is_open = False
    is_what_if = False

    def __init__(self, screen: Screen, location: str | None = None, *, mc: bool = False) -> None:
        super().__init__(screen, mc=mc)
        self.screen, self.location = screen, location
        self.place, self.can_ask = "shell", screen.has_keys
        self.notices: list[str] = []  # from other threads, for the prompt to show between keys

    @property
    def campaign(self) -> Campaign:
        if not self.is_open:
            self.use(Campaign.open(locating.existing(self.location)))
        return super().campaign

    def use(self, campaign: Campaign) -> Campaign:
        self.close()
        self._campaign, self.is_open = campaign, True
        return campaign

    def close(self) -> None:
        if self.is_open:
            self.campaign.close()
        self.is_open = False

    @contextmanager
    def in_a_scratch_copy(self) -> Iterator[Campaign]:
        """Play on a copy until the block ends. It yields the real campaign."""
        real = self.campaign
        self._campaign, self.is_what_if = real.what_if(), True
        try:
            yield real
        finally:
            self._campaign, self.is_what_if = real, False

    def show(self, line: ParsedLine) -> Answer | None:
        verb = line.what.verb if isinstance(line.what, Said) else None
        if self.is_what_if and verb and verb.is_action and verb.name not in _SAFE_IN_A_WHAT_IF:
            raise UsageError(
                f"`{verb.name}` does not run in a what-if.", "Leave it first, with: quit"
            )
        return super().show(line)

    def record(self, lines: Sequence[ParsedLine], request: str | None) -> list[Receipt]:
        said = lines[0].what
        if self.is_open or not (isinstance(said, Said) and said.verb.name == "init"):
            return super().record(lines, request)
        where = self.use(Campaign.blank(locating.new(self.location))).location
        [receipt] = super().record(lines, request)
        receipt.notices.append(f"It is kept in {where}. Next: play, and then: setup")
        return [receipt]
