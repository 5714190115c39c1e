"""`play --what-if`: the prompt on a scratch copy, which is kept or discarded on leaving."""

from collections.abc import Callable

import projections
from cli.app import App
from cli.prompt import Prompt
from journal import Campaign, JournalError
from journal.text.matching import loose
from journal.text.wording import counted
from projections.text.receipts import draw_log
from projections.text.syncing import draw_differences
from projections.text.writer import Styled

_OPENING = "What if? This is a scratch copy. The journal changes only if you keep it on leaving."
_QUESTION = "Keep it, or discard it? (keep/discard)"


def play_what_if(app: App, hear_all: Callable[[Prompt], None]) -> None:
    with app.in_a_scratch_copy() as real:
        scratch, start, prompt = app.campaign, app.campaign.head, Prompt(app)
        app.screen.line(Styled(_OPENING, "yellow"))
        hear_all(prompt)
        if scratch.head == start:
            app.screen.line("Nothing differs, and the journal is as it was.")
            return
        app.screen.line(Styled("What differs:", "bold"))
        draw_log(
            app.screen, projections.log(scratch, all=True, after=start, mc=app.mc), signed=False
        )
        _join(app, real, dry_run=True)
        while (answer := prompt.ask(_QUESTION)) is not None:
            word = loose(answer)
            if word and "discard".startswith(word):
                break
            if word and "keep".startswith(word) and _join(app, real, dry_run=False):
                return
        app.screen.line("Discarded. The journal is as it was.")


def _join(app: App, real: Campaign, *, dry_run: bool) -> bool:
    """As a sync, since others may have logged in the meantime. A failure loses nothing."""
    try:
        done = real.sync(app.campaign, dry_run=dry_run, mc=app.mc)
    except JournalError as error:
        app.screen.error(error)
        return False
    if dry_run:
        draw_differences(app.screen, done)
    else:
        kept = counted(len(done["received"]), "entry", "entries")
        app.screen.line(f"Kept {kept}. The journal now ends at #{done['entries']}.")
    return True
