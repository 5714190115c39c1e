"""What a page has asked to look at."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple

from journal import Campaign, RefusedError
from journal.domain.state import Character
from journal.text import values
from journal.viewing import View, viewing
from projections.live.viewer import Viewer


class Asked(NamedTuple):
    campaign: Campaign
    viewer: Viewer
    query: Mapping[str, str]

    @property
    def mc(self) -> bool:
        """Whether the answer may hold secrets."""
        return self.viewer.secrets

    def viewing(self) -> AbstractContextManager[View]:
        return viewing(self.campaign, mc=self.mc)

    def text(self, name: str) -> str:
        return values.text(self.query.get(name, "")).strip()

    def number(self, name: str) -> int | None:
        return values.session(self.text(name)) if self.text(name) else None

    @property
    def entry(self) -> int:
        return values.ordinal(self.text("entry"))

    def subject(self, view: View) -> Character:
        """Someone secret answers as one who does not exist."""
        if one := view.state.character(self.text("of")):
            return one
        raise RefusedError("They are not in the cast.", "The page may have been out of date.")
