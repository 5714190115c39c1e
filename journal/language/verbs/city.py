"""How facts, threads and clocks are typed."""

import re
from collections.abc import Iterator
from functools import partial

from journal.domain.follow_up import FollowUp, reminder
from journal.errors import RefusedError, either
from journal.language.lexicon import Known, Scope
from journal.language.syntax import Arg, Given, Opt, Verb
from journal.language.verbs.common import SENTENCE, TEXT, WHO, entry_or, person, person_option
from journal.rules.cast.facts import Asset, Detail, Link, Unlink
from journal.rules.cast.gear import Gear
from journal.rules.city.clocks import Tick, TickOn
from journal.rules.city.hubs import AddHub
from journal.rules.city.threads import OpenThread, Resolve, Rumor, Threat
from journal.text import values
from journal.text.matching import bare, loose

SUBJECT = person("SUBJECT")
_LINKING: Given = {"who": SUBJECT, "other": person("OTHER"), "text": TEXT}

DETAIL = Verb(
    Detail,
    "detail Rook drive to outlive the city",
    who=SUBJECT,
    key=Arg("KEY", lambda word: values.name(word.removesuffix(":")).lower()),
    text=TEXT,
)
LINK = Verb(Link, "link Ada Rook apprentice", **_LINKING)
UNLINK = Verb(Unlink, "unlink Ada Rook", **_LINKING)
GEAR = Verb(
    Gear,
    "gear Ada a sawn-off shotgun",
    who=WHO,
    text=SENTENCE,
    drop=Opt("--drop", "Take it off; a word of it will do."),
    to=person_option("--to", "It passes to them; a word of it will do.", "OTHER"),
    key=Opt("--as", "The part of a playbook that it is, such as anchor.", "FEATURE", values.name),
    fact=Opt("--id", "With --drop or --to, the piece with this id.", "ID", is_id=True),
)
ASSET = Verb(
    Asset,
    "asset Ada the old boathouse",
    who=person("OWNER"),
    text=SENTENCE,
    vulnerable=Opt("--vulnerable", "It turns vulnerable."),
    secure=Opt("--secure", "It is secure again."),
    lose=Opt("--lose", "It is lost or destroyed."),
    to=person_option("--to", "It passes to them.", "OTHER"),
)


def _hub_and_its_name(given: Given) -> Given:
    hub, *name = re.split(r" (?:called|named) ", given["hub"], maxsplit=1)
    return given | {"hub": hub, "name": values.name(name[0])} if name else given


HUB = Verb(
    AddHub,
    "hub Downtown",
    more="""HUB is Art District, City Hall, Downtown or University. It becomes a place of that name,
    unless you have one, or give another as in: hub Downtown called The Loop""",
    tidy=_hub_and_its_name,
    hub=Arg("HUB", values.name, rest=True),
    name=Opt("--called", "Your city's name for it.", "NAME", values.name),
)

# Threads


def _find_thread(given: Given, scope: Scope) -> None:
    state, words = scope.context.state, given["which"]
    threads = [thread for thread in state.threads.values() if thread.outcome is None]
    if words == "last":
        given["which"] = threads[-1].entry if threads else scope.entry(words)
    elif isinstance(words, str):
        whole = [thread for thread in threads if f" {bare(words)} " in f" {bare(thread.text)} "]
        fits = whole or [t for t in threads if f" {bare(words)}" in f" {bare(t.text)}"]
        fits = [t for t in fits if scope.context.mc or not state.is_secret(t.id)] or whole
        if not fits:
            raise RefusedError(f"No open thread has {values.quoted(words)} in it.", "See: threads")
        if len(fits) > 1:
            numbers = either([f"#{thread.entry}" for thread in fits[:8]], "and")
            raise RefusedError(
                f"{values.quoted(words)} fits more than one thread: {numbers}.",
                f"Give the number, as in: resolve {fits[0].entry}. `threads` lists them.",
            )
        given["which"] = fits[0].entry


_OPENING: Given = {"text": SENTENCE}
THREAD = Verb(OpenThread, "thread Who rang the bell?", **_OPENING)
RUMOR = Verb(Rumor, "rumor The Lodge is buying up the riverbank", **_OPENING)
THREAT = Verb(Threat, "threat Something nests under the pier", **_OPENING)
RESOLVE = Verb(
    Resolve,
    "resolve riverbank They own it now",
    bind=_find_thread,
    which=Arg("ENTRY|WORD", entry_or(values.sentence)),
    text=TEXT,
)

# Clocks


def _find_clock(given: Given, scope: Scope, usual_step: int = 0) -> Iterator[FollowUp]:
    """The start of any word of its name finds a clock that is moved or ended."""
    context, tick = scope.context, Tick.model_validate(given)
    state, typed = context.state, loose(tick.name)
    by = tick.by or (0 if tick.end else usual_step)
    clocks = [clock for clock in state.clocks.values() if tick.owner in (None, clock.owner)]
    is_exact = any(loose(clock.name) == typed for clock in clocks)
    if is_exact or tick.size or (by < 0 and Tick.prepare(tick, context).size):
        return
    fits = [clock for clock in clocks if f" {typed}" in f" {loose(clock.name)}"]
    public = [c for c in fits if context.mc or not state.is_secret(c.id, c.owner)]
    whole = [clock for clock in fits if f" {typed} " in f" {loose(clock.name)} "]
    # With its capital, May is a name of its own, and must not find the secret Mayor.
    names = {clock.name for clock in public or (fits if tick.name.islower() else whole)}
    is_new = tick.new or (tick.secret and not usual_step)  # `tick` never starts one
    if is_new or not (by or tick.end) or not names:
        if by > 2:
            yield reminder(
                "", f"For an empty clock of that size: undo, and put size {by} after the name."
            )
        return
    if len(names) > 1:
        options = either(sorted(names)) if public else "several clocks"
        raise RefusedError(
            f"{values.quoted(tick.name)} could be {options}.",
            "Type more of the name. To start a new clock, add --new.",
        )
    given["name"] = names.pop()
    if by > 0 and all(clock.name != given["name"] for clock in whole):
        yield FollowUp(
            text="Only part of a word matched this clock.",
            advice="If you meant a new one: undo, and add --new",
            is_public=True,
        )


_BY = Arg("+N|-N", values.signed, write="{:+}".format)
_CLOCK: Given = {
    "name": Arg("CLOCK", values.name, names=Known.CLOCK),
    "by": _BY,
    "size": Opt("--size", "Its segments; 6 by default.", "N", values.amount),
    "owner": person_option("--for", "Whose track it is."),
    "end": Opt("--end", "Put the clock away."),
    "new": Opt("--new", "Start one, though the name is part of another's."),
}
CLOCK = Verb(
    Tick,
    "clock The flood +1",
    more="To move or end one, the start of any word of its name will do.",
    bind=_find_clock,
    **_CLOCK,
)
TICK = Verb(TickOn, "tick flood", bind=partial(_find_clock, usual_step=1), **_CLOCK)
