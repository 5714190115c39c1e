"""What a verb is carried out with: the screen, the verbs, and the campaign once it is needed."""

from cli import locating
from cli.screen import Screen
from journal import Campaign
from journal.catalog import parse_line
from journal.domain.catalog import Catalog
from journal.frontend.lines import lexicon_of
from journal.language.lexicon import Lexicon
from journal.language.parser import ParsedLine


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
            # Held in a cycle, since freeing a long story piece by piece only delays the exit.
            self._closed = self._campaign, self
        self._campaign = None

    def parse(self, line: str, catalog: Catalog | None = None) -> ParsedLine:
        return parse_line(line, catalog or self.catalog, self.lexicon())

    def lexicon(self) -> Lexicon:
        return lexicon_of(lambda: self.campaign)
