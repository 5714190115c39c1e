"""What the MC can do with an entry, a subject, a Debt or a clock."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from journal.domain.command import Command
from journal.domain.follow_up import Proposal, propose
from journal.domain.several import Several
from journal.domain.state import Character, Clock, Debt
from journal.rules.story.reveal import Reveal
from journal.text.wording import some_of
from journal.viewing import Hidden, View
from projections.live import forms
from projections.live.command_forms import CommandForms, grouped_verbs, people_fields
from projections.live.due import is_owed
from projections.live.forms import Form, fetched, form, menu, of_verb, words
from projections.live.moves import Moves
from projections.views.command_fields import verbs_of_play

_SECRET = {"kind": "switch", "label": "Keep it secret from the players", "name": "secret"}
_WHY = words("Why the correction?", "why")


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


def undoing(view: View) -> Form:
    if not (latest := view.to_undo()):
        return form("Undo", propose("undo"), idle="There is nothing to take back.")
    entry, author = latest
    command = propose("undo", entry=entry, yes=True)
    about = f"The latest entry is #{entry}, which {author} logged."
    return form("Undo", command, about=about, review=True, submit="Take it back")


# An entry


def for_an_entry(view: View, entry: int, *, is_a_moment: bool) -> Iterator[Form]:
    """Each correction is of the version that is on the screen."""
    as_of = view.version_of(entry)
    yield fetched("Amend", "amending", entry=entry)
    if entry == 1:
        return
    strike = propose("strike", entries=[entry, entry], as_of=as_of)
    about = "It leaves the story. Later entries stand as they were played."
    yield form("Strike", strike, _WHY, about=about, review=True, submit="Strike it")
    if is_a_moment:
        off = entry in view.state.stars
        star = propose("star", entry=entry, off=off)
        yield form("Take the star off" if off else "Star", star, review=True)
    if not view.is_secret(entry):
        hide = propose("amend", entry=entry, secret=True, as_of=as_of)
        about = "It leaves the players' pages and recaps, and this screen while Secrets is off."
        yield form("Make secret", hide, about=about, review=True, submit="Make it secret")
    yield fetched("Put one before", "form", before=entry)
    yield forms.panel("Sheets and Debts then", "then", entry=entry)


def amending(view: View, entry: int) -> Form:
    title, amend = f"Amend #{entry}", propose("amend", entry=entry, as_of=view.version_of(entry))
    commands = view.commands_of(entry)
    if not commands or any(one.verb not in verbs_of_play() for one in commands):
        why = "Its own words cannot be put in a form. You can strike it, and log it again."
        hidden = "Part of it may be secret. Turn Secrets on to amend it."
        return form(title, amend, idle=why if view.mc or commands else hidden)
    made = CommandForms(view)
    # An amendment keeps a secret by itself, and the Debt's version was that of its own time.
    parts = [made.form(_without(one, "as_of", "secret"), ["secret"]) for one in commands]
    return form(title, amend, _WHY, parts=parts, review=True, submit="Amend it")


def _without(command: Proposal, *fields: str) -> Proposal:
    return command.but(data={k: value for k, value in command.data.items() if k not in fields})


def revealing(title: str, reveals: Sequence[Command]) -> Form:
    about = "The players will see it, on their pages and in the recaps."
    command = Several.of(reveals).proposed()
    return form(title, command, about=about, review=True, submit="Reveal it")


def revealing_whole(parts: Sequence[Hidden]) -> Form:
    """All that one entry hides."""
    entries = sorted({reveal.entry for part in parts for reveal in part.reveals})
    title = "Reveal all" if parts[1:] else "Reveal"
    return revealing(title, [Reveal(entry=entry) for entry in entries])


# A subject


def for_a_subject(view: View, one: Character) -> Iterator[Form]:
    who, is_active = one.id, one.state == "active"
    if is_active and (one.is_pc or one.power):
        yield rolling(one)
    if is_active and not one.sort:
        yield of_verb("Harm", "harm", who=who)
    if one.kind != "place":
        yield of_verb("They owe a Debt", "debt", debtor=who)
        yield of_verb("They are owed one", "debt", creditor=who)
    yield of_verb("Detail", "detail", who=who)
    yield form(
        "A secret",
        propose("detail", who=who, secret=True),
        words("What is it?", optional=False),
        words("What kind? One replaces another of its kind", "key", optional=False, value="secret"),
        heading=f"A secret about {one.name}",
        about="The players will not see this until you reveal it.",
    )
    if entry := view.state.secrets.get(who):
        yield revealing("Reveal", [Reveal(entry=entry, who=who)])
    if one.is_pc and is_active:
        yield forms.panel("Set up", "setup", of=who)
    yield fetched("More…", "form", of=who)


def rolling(one: Character) -> Form:
    return fetched("Roll", "moves", of=one.id)


def faction_moves(view: View, faction: Character) -> Form:
    moves = view.rulebook().faction_moves().items()
    each = (
        of_verb(move.name, "roll", who=faction.id, what=key) for key, move in moves if move.rolls
    )
    return menu(f"{faction.name} moves", (one | {"heading": one["title"]} for one in each))


def moves_of(view: View, pc: Character) -> Form:
    """Those on their own page, and a roll that was only called out."""
    moves = Moves(view, pc)
    groups = [(title, some) for title, _, some in moves.groups()]
    groups[1:1] = moves.aid()
    for each in (each for _, some in groups for each in some):
        each["fields"].append(_SECRET)
    groups.append(("Other", [of_verb("Only its total or result", "roll", who=pc.id)]))
    return menu(f"{pc.name} rolls", (menu(*group) for group in groups), grouped=True)


def for_a_debt(view: View, debt: Debt) -> Form:
    which, name = forms.naming(debt), view.say.name
    about = f"{name(debt.debtor)} owes {name(debt.creditor)}: {debt.reason or 'a Debt'}"

    def act(title: str, verb: str, *fields: forms.Field, **more: Any) -> Form:
        return form(title, propose(verb, **which), *fields, about=about, **more)

    answers = [act("Cash it in", "cash", words("What is asked?"))] if debt.state == "open" else []
    answers.append(act("It is honored", "honor"))
    if (debtor := view.state.characters[debt.debtor]).is_pc:
        extras = Moves(view, debtor).extras("refuse")
        answers.append(act("It is refused", "refuse", *extras, dice=True))
    answers += [
        act("Forgive it", "forgive"),
        act("Hand it on", "transfer", forms.someone("To whom?", "to")),
    ]
    return menu(
        "Cash in or settle" if debt.state == "open" else "Settle",
        [*answers, forms.panel("Its entry", "entry", entry=debt.entry)],
        about=about,
    )


def for_a_clock(view: View, clock: Clock) -> list[Form]:
    """Back, on, and the rest."""
    state = view.state
    has_a_twin = sum(other.name == clock.name for other in state.clocks.values()) > 1
    which: dict[str, Any] = {"name": clock.name, "owner": clock.owner, "clock": clock.id}
    if has_a_twin and clock.id in state.secrets:
        which["secret"] = True
    steps = {"−": (-1, "back"), "+": (1, "on")}
    moves = [
        form(sign, propose("tick", by=by, **which), at_once=True, says=f"Move {clock.name} {way}")
        for sign, (by, way) in steps.items()
    ]
    rest = [
        of_verb("Change its size or steps", "clock", **which),
        form("Put it away", propose("clock", end=True, **which), submit="Put it away"),
    ]
    return [*moves, menu("…", rest, heading=clock.name, says=f"More for {clock.name}")]
