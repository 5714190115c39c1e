"""What the players have not been told."""

from collections.abc import Sequence
from typing import Any

from journal import Campaign, UsageError
from journal.domain.event import Event
from journal.language.commands import plain_line
from journal.rules.story.prep import PrepImported, PrepNoteFiled
from journal.text.wording import some_of
from journal.viewing import tell, viewing


def secrets(campaign: Campaign, *, mc: bool = False) -> list[dict[str, Any]]:
    """All that is still hidden, oldest first, each with the lines that `reveal` it."""
    if not mc:
        raise UsageError(
            "`secrets` shows what the players must not see, so it needs --mc.",
            "When no one else can see the screen: secrets --mc",
        )
    with viewing(campaign, mc=True) as view:
        return [
            {
                "entry": moment.entry,
                "session": moment.session,
                "kind": moment.events[0].kind,
                "text": "; ".join(lines) + _titles(moment.events),
                "reveal": [plain_line(one.proposed(), view.say.typed) for one in reveals],
            }
            for moment, reveals in view.hidden()
            if (lines := tell(moment.events, view.say))
        ]


def _titles(events: Sequence[Event]) -> str:
    """The log gives an import one line, which does not say what revealing it would show."""
    titles = dict.fromkeys(event.title for event in events if isinstance(event, PrepNoteFiled))
    return f": {some_of(list(titles))}" if titles and isinstance(events[0], PrepImported) else ""
