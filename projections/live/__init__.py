"""The live page as HTML, for the program's server. It is no part of the public promise."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from markupsafe import Markup

from journal import Campaign
from journal.domain.event import Event
from journal.domain.terms import TRAITS, Edition, title
from journal.rules.rolls.events import roll_in
from journal.viewing import viewing
from projections.analytics import REPORTS
from projections.live import forms
from projections.live.asking import Asked
from projections.live.look_ups import LOOK_UPS
from projections.live.mc_parts import for_the_mc
from projections.live.page_parts import Memory, PageParts, Parts
from projections.live.player_parts import for_a_player
from projections.live.room import for_the_table
from projections.live.setting_up import joining
from projections.live.viewer import Role, Viewer
from projections.parts import asset, macro, render

__all__ = ["LOOK_UPS", "Asked", "Memory", "Parts", "Role", "Viewer"]

_STYLES = ("parts/parts", "parts/figures", "live/page", "live/dialog", "live/mc", "live/room")
_SCRIPTS = (
    "sync",
    "panels",
    "dialog",
    "saving",
    "fields",
    "forms",
    "console",
    "mc",
    "room",
    "start",
)


def parts(campaign: Campaign, viewers: Collection[Viewer], memory: Memory) -> dict[Viewer, Parts]:
    """Each viewer's page in parts that can change. What they share is made once. `memory` saves
    work from one call to the next, while the house rules stay the same."""
    found = {}
    for secrets in {viewer.secrets for viewer in viewers}:
        with viewing(campaign, mc=secrets) as view:
            made = PageParts(view, memory)
            for viewer in (viewer for viewer in viewers if viewer.secrets == secrets):
                found[viewer] = made.shared | _own_parts(made, viewer)
    return found


def _own_parts(made: PageParts, viewer: Viewer) -> Parts:
    if viewer.pc:
        return for_a_player(made, viewer.pc)
    return for_the_mc(made) if viewer.role == "mc" else for_the_table(made)


def page(viewer: Viewer, shown: dict[str, str | None], generation: str = "") -> str:
    """The whole page. A part that is None is fetched when it comes into sight."""
    style, script = assets()
    return render(
        "live/page.html",
        viewer=viewer,
        shown=shown,
        generation=generation,
        of_verb=forms.of_verb,
        reports=REPORTS,
        css=Markup(style),
        script=Markup(script),
    )


def newcomers_parts(campaign: Campaign) -> dict[str, str | None]:
    """They tell nothing of the campaign but its title."""
    with viewing(campaign, mc=False) as view:
        return {
            "heading": macro("live/live.html", "title", view.state.title),
            "joining": macro("live/live.html", "buttons", [joining(view)], "answers"),
        }


@cache
def assets() -> tuple[str, str]:
    """The page's style and its script."""
    scripts = ("parts/parts.js", *(f"live/{name}.js" for name in _SCRIPTS))
    return asset(*(f"{name}.css" for name in _STYLES)), asset(*scripts)


def link(name: str, address: str, qr: str, *, is_local: bool) -> str:
    """For the MC. The QR code is in SVG."""
    return macro("live/mc.html", "link", name, address, qr, is_local)


def joining_link(card: str | None) -> str:
    """The link for making a PC as `link` draws it, or None while it is closed."""
    return macro("live/mc.html", "joining", card)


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
