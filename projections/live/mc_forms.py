"""The MC's forms for a new entry."""

from collections.abc import Mapping, Sequence
from typing import Any

from journal.domain.follow_up import propose
from journal.domain.state import Character
from journal.text.wording import some_of
from journal.viewing import View
from projections.live.command_forms import CommandForms, grouped_verbs, people_fields
from projections.live.entry_forms import _WHY
from projections.live.forms import Form, fetched, form, menu, of_verb
from projections.live.offers import is_owed


def new_entry(view: View, verb: str, given: Mapping[str, Any], before: int | None) -> Form:
    """A person who is given can still be changed."""
    people = {field.name for field in people_fields(verb)}
    made = CommandForms(view).form(propose(verb, **given), given.keys() - people)
    if given.get("secret"):
        about = "The players will not see this until you reveal it."
        made |= {"title": f"{made['title']}, in secret", "about": about}
    if before is None:
        return made
    title = f"{made['title']}, before #{before}"
    return form(title, propose("insert", entry=before), _WHY, parts=[made], review=True)


def everything(one: Character | None = None, before: int | None = None) -> Form:
    """All that can be logged; or all that is about someone."""

    def item(verb: str, title: str) -> Form | None:
        if not one:
            return fetched(title, "form", verb=verb, before=before)
        own = (f for f in people_fields(verb) if f.is_argument or f.name == "owner")
        field = next((f for f in own if f.names != "PC" or one.is_pc), None)
        return of_verb(title, verb, **{field.name: one.id}) if field else None

    groups = (
        menu(group, filter(None, (item(*verb) for verb in verbs.items())))
        for group, verbs in grouped_verbs().items()
    )
    title = one.name if one else f"Put an entry before #{before}" if before else "Log anything"
    return menu(title, (group for group in groups if group["menu"]), grouped=True)


def at_hand(view: View, offers: Sequence[Mapping[str, Any]]) -> list[Form]:
    """What is wanted most on a night."""
    session = of_verb("Start a session", "session", action="start", secret=False)
    if owed := {offer["entry"] for offer in offers if is_owed(offer)}:
        entries = some_of([f"#{entry}" for entry in sorted(owed)])
        session["about"] = f"Starting ends the offers that still wait, from {entries}."
    if view.state.in_session:
        about = "What lasts for a scene or a session ends with it."
        session = form("End the session", propose("session", action="end"), about=about)
    usual = {"Scene": "scene", "Note": "note", "NPC": "npc", "Debt": "debt"}
    more = of_verb("Clock", "clock", new=True), fetched("Undo", "undoing"), of_verb("More…", None)
    return [session, *(of_verb(title, verb) for title, verb in usual.items()), *more]
