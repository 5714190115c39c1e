"""What a verb is carried out with: the screen, the verbs, and the campaign once it is needed."""

from collections.abc import Collection

from cli import locating
from cli.screen import Screen
from journal import Campaign, JournalError
from journal.catalog import parse_line
from journal.domain.catalog import Catalog
from journal.domain.rulebook import Rulebook
from journal.frontend.lines import names_in
from journal.language.parser import ParsedLine
from journal.language.syntax import Known


class App:
    def __init__(
        self, screen: Screen, catalog: Catalog, location: str | None = None, *, mc: bool = False
    ) -> None:
        self.screen = screen
        self.catalog = catalog
        self.location = location
        self.mc = mc
        self.at_prompt = False
        self._campaign: Campaign | None = None

    @property
    def campaign(self) -> Campaign:
        return self._campaign or self.use(Campaign.open(locating.existing(self.location)))

    @property
    def is_open(self) -> bool:
        return self._campaign is not None

    def use(self, campaign: Campaign) -> Campaign:
        self.close()
        self._campaign = campaign
        return campaign

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()
        self._campaign = None

    def parse(self, line: str) -> ParsedLine:
        return parse_line(line, self.catalog.look_up, self.names)

    def names(self, kind: Known) -> Collection[str]:
        """For the parser. If there is no journal, the command itself will say so."""
        try:
            return names_in(self.campaign, kind)
        except JournalError:
            return Rulebook().move_names() if kind is Known.MOVE else ()
