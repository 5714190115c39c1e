"""Reading a line as it is typed, and bringing one back."""

from collections.abc import Collection, Iterable

from journal.application.secrets import SecretFilter
from journal.campaign import Campaign
from journal.language.syntax import Known


def names_in(campaign: Campaign, kind: Known) -> Collection[str]:
    """For the parser alone, as it has the secret ones too."""
    with campaign._latest() as repository:
        return repository.names(kind)


def recent_lines(campaign: Campaign, count: int, *, mc: bool) -> list[str]:
    """The latest lines as they were typed, without those that logged a secret."""
    with campaign._latest() as repository:
        story = repository.whole()
        secrets = SecretFilter(story, mc=mc, audit=True)
        entries = story.history.entries[-count:]
        lines = [e.header.line for e in entries if not any(map(secrets.hides, e.events))]
    return recallable(campaign, lines, mc=mc)


def recallable(campaign: Campaign, lines: Iterable[str], *, mc: bool) -> list[str]:
    """The lines that may come back on a shared screen."""
    with campaign._latest() as repository:
        secrets = SecretFilter(repository.story, mc=mc)
    return [
        line
        for line in lines
        if mc
        or not (secrets.mentions(line) or any(f in line.casefold() for f in ("--secret", "--mc")))
    ]
