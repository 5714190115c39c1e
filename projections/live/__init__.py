"""The live page as HTML, for the program's server. It is no part of the public promise."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from journal import Campaign
from journal.domain.event import Event
from journal.domain.terms import TRAITS, Edition, title
from journal.rules.rolls.rolling import roll_in
from journal.rules.story.sessions import SessionStarted
from journal.viewing import viewing
from projections.live.page_parts import Memory, PageParts, Parts
from projections.parts import asset, macro, render
from projections.recaps.retelling import retell

__all__ = ["Memory", "Parts"]


class Viewer(NamedTuple):
    role: Literal["table", "player", "mc"]
    pc: str | None = None
    secrets: bool = False


def parts(campaign: Campaign, viewers: Collection[Viewer], memory: Memory) -> dict[Viewer, Parts]:
    """Each viewer's page in parts that can change. What they share is made once. `memory` saves
    work from one call to the next, while the house rules stay the same."""
    found = {}
    for secrets in {viewer.secrets for viewer in viewers}:
        with viewing(campaign, mc=secrets) as view:
            made = PageParts(view, memory)
            for viewer in (viewer for viewer in viewers if viewer.secrets == secrets):
                own = made.for_the_mc() if viewer.role == "mc" else made.for_a_player(viewer.pc)
                found[viewer] = made.shared | own
    return found


def page(viewer: Viewer, shown: dict[str, str | None], generation: str = "") -> str:
    """The whole page. A part that is None is fetched when it comes into sight."""
    style, script = assets()
    return render(
        "live/page.html",
        viewer=viewer,
        shown=shown,
        generation=generation,
        css=Markup(style),
        script=Markup(script),
    )


@cache
def assets() -> tuple[str, str]:
    """The page's style and its script."""
    scripts = ("parts/parts.js", "live/sync.js", "live/forms.js", "live/console.js")
    return asset("parts/parts.css", "live/page.css"), asset(*scripts)


def link(name: str, address: str, qr: str) -> str:
    """For the MC. The QR code is in SVG."""
    return macro("live/live.html", "link", name, address, qr)


def recaps(campaign: Campaign, session: int | None, *, mc: bool) -> str:
    """One session's recap; or with none, the list of them."""
    with viewing(campaign, mc=mc) as view:
        if session is None:
            return macro("live/live.html", "recaps", list(view.events(SessionStarted)))
        view.check_session(session)
        return macro("parts/parts.html", "recap", retell(view, view.chapter(session)))


def what_it_adds(events: Sequence[Event], edition: Edition) -> dict[str, Any]:
    """Of a roll that was rehearsed."""
    roll = roll_in(events)
    if roll is None or roll.modifier is None:
        return {"adds": None, "why": "This gives its result with no dice."}
    parts = {title(p, edition) if p in TRAITS else p: n for p, n in roll.parts.items()}
    why = [f"{n:+} for {part}" if len(parts) > 1 else f"for {part}" for part, n in parts.items()]
    if roll.modifier != roll.raw_modifier:
        why.append(f"capped at {roll.modifier:+}")
    return {"adds": f"{roll.modifier:+}", "why": ", ".join(why) or "The dice alone"}
