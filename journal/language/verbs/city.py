"""How facts, threads and clocks are typed."""

import re
from collections.abc import Iterator
from functools import partial

from journal.domain.follow_up import FollowUp, reminder
from journal.errors import RefusedError, UsageError
from journal.language.lexicon import Known, Scope
from journal.language.syntax import Arg, Given, Opt, Variant, Verb
from journal.language.verbs.common import SENTENCE, TEXT, WHO, entry_or, person, person_option
from journal.rules.cast.facts import Asset, Detail, Link, Unlink, detail_key
from journal.rules.cast.gear import Gear
from journal.rules.city.clocks import ChangeClock, Tick
from journal.rules.city.hubs import AddHub
from journal.rules.city.threads import OpenThread, Resolve, Rumor, Threat
from journal.text import values
from journal.text.matching import has_words, has_words_starting, loose
from journal.text.wording import either

SUBJECT = person("SUBJECT")
_LINKING: Given = {"who": SUBJECT, "other": person("OTHER"), "text": TEXT}

DETAIL = Verb(
    Detail,
    "detail Rook drive to outlive the city",
    who=SUBJECT,
    key=Arg("KEY", lambda word: detail_key(values.name(word.removesuffix(":")))),
    text=TEXT,
)
LINK = Verb(Link, "link Ada Rook apprentice", **_LINKING)
UNLINK = Verb(Unlink, "unlink Ada Rook", **_LINKING)
GEAR = Verb(
    Gear,
    "gear Ada a sawn-off shotgun",
    who=WHO,
    text=SENTENCE,
    drop=Opt("--drop", "Take it off the list. One word of it is enough."),
    to=person_option("--to", "Hand it to this character. One word of it is enough.", "OTHER"),
    key=Opt("--as", "It is this part of their playbook, such as anchor.", "FEATURE", values.name),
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
    to=person_option("--to", "Hand it to this owner.", "OTHER"),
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


def _thread_meant(words: int | str, scope: Scope) -> int:
    if isinstance(words, int):
        return words
    state = scope.context.state
    threads = [thread for thread in state.threads.values() if thread.outcome is None]
    if words == "last":
        return threads[-1].entry if threads else scope.entry(words)
    whole = [thread for thread in threads if has_words(thread.text, words)]
    fits = whole or [t for t in threads if has_words_starting(t.text, words)]
    fits = [t for t in fits if scope.context.mc or not state.is_secret(t.id)] or whole
    if not fits:
        raise RefusedError(f"No open thread has {values.quoted(words)} in it.", "See: threads")
    if len(fits) > 1:
        numbers = either([f"#{thread.entry}" for thread in fits[:8]], "and")
        raise RefusedError(
            f"{values.quoted(words)} fits more than one thread: {numbers}.",
            f"Give the number, as in: resolve {fits[0].entry}. `threads` lists them.",
        )
    return fits[0].entry


def _find_thread(given: Given, scope: Scope) -> None:
    given["which"] = _thread_meant(given["which"], scope)


def _read_steps(text: str) -> tuple[str, ...]:
    return tuple(step.strip() for step in values.sentence(text).split(";") if step.strip())


def _threat_and_its_clock(given: Given) -> Given:
    """The number of --clock 4 is its size."""
    if not given.get("clock", "").isdigit():
        return given
    if "size" in given:
        raise UsageError("That gives the clock's size twice.", "Leave out --size.")
    rest = {field: value for field, value in given.items() if field != "clock"}
    return rest | {"size": values.amount(given["clock"])}


def _find_its_clock(given: Given, scope: Scope) -> Iterator[FollowUp]:
    if "clock" in given:
        clock = {"name": given["clock"], "size": given.get("size"), "threat": scope.context.entry}
        yield from _find_clock(clock, scope)
        given["clock"] = clock["name"]


_STEPS = Opt(
    "--steps",
    "What happens at each step, with semicolons between.",
    "LIST",
    _read_steps,
    many=True,
    runs_on=True,
)
_OPENING: Given = {"text": SENTENCE}
RUMOR = Verb(Rumor, "rumor The Lodge is buying up the riverbank", **_OPENING)
THREAT = Verb(
    Threat,
    "threat Something nests under the pier --clock 4",
    more="Its clock is named after it, unless you give a name. Resolving it ends the clock.",
    tidy=_threat_and_its_clock,
    bind=_find_its_clock,
    **_OPENING,
    clock=Opt(
        "--clock",
        "Give it a clock with this many segments, or this name.",
        "N|NAME",
        values.name,
        runs_on=True,
    ),
    size=Opt("--size", "How many segments its clock has, if not 6.", "N", values.amount),
    steps=_STEPS,
)
THREAD = Verb(
    OpenThread,
    "thread Who rang the bell?",
    more="A thread with a clock is a threat. Resolving it ends the clock.",
    variants=[
        Variant(Opt("--rumor", "Call it a rumor."), RUMOR),
        Variant(Opt("--threat", "Call it a threat."), THREAT),
        *(Variant(THREAT.flags[flag], THREAT) for flag in ("--clock", "--size", "--steps")),
    ],
    **_OPENING,
)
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
    if "threat" in given:
        given["threat"] = _thread_meant(given["threat"], scope)
    context, tick = scope.context, ChangeClock.model_validate(given)
    state, typed = context.state, loose(tick.name)
    by = tick.by or (0 if tick.end or tick.is_describing else usual_step)
    clocks = [clock for clock in state.clocks.values() if tick.owner in (None, clock.owner)]
    is_exact = any(loose(clock.name) == typed for clock in clocks)
    if is_exact or tick.size or (by < 0 and ChangeClock.prepare(tick, context).size):
        return
    fits = [clock for clock in clocks if has_words_starting(clock.name, tick.name)]
    public = [c for c in fits if context.mc or not state.is_secret(c.id, c.owner)]
    whole = [clock for clock in fits if has_words(clock.name, tick.name)]
    # With its capital, May is a name of its own, and must not find the secret Mayor.
    names = {clock.name for clock in public or (fits if tick.name.islower() else whole)}
    # `tick` never starts one, and nor does a secret step for a clock that is there.
    is_new = tick.new or (tick.secret and not (usual_step or tick.is_describing))
    if is_new and not tick.new and by and public:
        yield FollowUp(
            text="This started a clock of its own, though another has that word in its name.",
            advice="To move the other in secret: undo, and type its whole name",
            is_public=True,
        )
    if is_new or not (by or tick.end or tick.is_describing) or not names:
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
    if (by > 0 or tick.is_describing) and all(clock.name != given["name"] for clock in whole):
        yield FollowUp(
            text="Only part of a word matched this clock.",
            advice="If you meant a new one: undo, and add --new",
            is_public=True,
        )


def _read_step(text: str) -> tuple[int, str]:
    number, _, rest = text.strip().partition(" ")
    return values.amount(number.removesuffix(":")), rest


def _step_and_its_text(given: Given) -> Given:
    if not isinstance(given.get("step"), tuple):
        return given
    number, text = given["step"]
    steps = (*(_read_steps(text) if text else ()), *given.get("steps", ()))
    return given | {"step": number} | ({"steps": steps} if steps else {})


_BY = Arg("+N|-N", values.signed, write="{:+}".format)
_CLOCK: Given = {
    "name": Arg("CLOCK", values.name, names=Known.CLOCK),
    "by": _BY,
    "size": Opt("--size", "How many segments it has, if not 6.", "N", values.amount),
    "owner": person_option("--for", "Keep it on this character's sheet."),
    "end": Opt("--end", "Put the clock away."),
    "new": Opt("--new", "Start a new clock, even if another has that word in its name."),
    "clock": Opt("--id", "Refuse unless it is the clock with this id.", "ID", is_id=True),
    "steps": _STEPS,
    "step": Opt("--step", "What happens at that step.", "N TEXT", _read_step, runs_on=True),
    "threat": Opt(
        "--threat",
        "End the clock when this thread is resolved.",
        "ENTRY|WORD",
        entry_or(values.sentence),
        runs_on=True,
    ),
    "tidy": _step_and_its_text,
}
CLOCK = Verb(
    ChangeClock,
    "clock The flood +1",
    more="To move or end one, the start of any word of its name will do.",
    bind=_find_clock,
    **_CLOCK,
)
TICK = Verb(Tick, "tick flood", bind=partial(_find_clock, usual_step=1), **_CLOCK)
