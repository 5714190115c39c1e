"""How the frame of play is typed."""

from collections.abc import Sequence

from journal.domain.event import Event
from journal.domain.ids import entry_of
from journal.domain.marks import NAME
from journal.domain.terms import read_edition
from journal.errors import RefusedError
from journal.language.lexicon import Known, Scope
from journal.language.syntax import Arg, Given, Opt, Verb
from journal.language.verbs.common import (
    ABOUT,
    SENTENCE,
    SESSION_NUMBER,
    TEXT,
    entry_or,
    person_option,
)
from journal.rules.cast.identity import NpcsMerged
from journal.rules.story.options import OPTIONS, Option
from journal.rules.story.reveal import Reveal
from journal.rules.story.sessions import Init, Scene, Session, TakeNote, TimePasses
from journal.rules.story.stars import Star
from journal.text import values
from journal.text.matching import has_words_starting

INIT = Verb(
    Init,
    "init Harbor Lights",
    title=TEXT,
    edition=Opt("--edition", "The edition of the game, if not the second.", "1|2", read_edition),
)
SESSION = Verb(
    Session,
    "session start The Drowned Bell",
    action=Arg("start|end", values.choice("start or end", "start", "end")),
    title=TEXT,
    date=Opt("--date", "The day of play, if not today.", "DATE", values.day),
    absent=Opt("--absent", "A PC whose player is away.", "WHO", values.name, True, names=Known.PC),
    number=SESSION_NUMBER,
)
SCENE = Verb(Scene, "scene The pier at low tide", title=SENTENCE)
NOTE = Verb(
    TakeNote,
    "note The bell rings with no one near it",
    text=SENTENCE,
    to_mc=Opt("--to-mc", "From a player: only they and the MC see it.", is_cautious=True),
)
TIME_PASSES = Verb(
    TimePasses,
    "time-passes",
    more="It ends bonds, forfeit penalties and whatever lasts `--until time`. It heals nothing.",
)
OPTION = Verb(
    Option,
    "option offers auto",
    option=Arg("NAME", values.choice("an option", *OPTIONS)),
    value=Arg("VALUE", values.name),
)
STAR = Verb(
    Star,
    "star",
    tidy=lambda given: {field: value for field, value in given.items() if value != "last"},
    entry=Arg("ENTRY", values.entry),
    off=Opt("--off", "Take the star off again."),
)


def _find_secret(given: Given, scope: Scope) -> None:
    typed, story, secrets = given["entry"], scope.journal.story, scope.context.state.secrets
    if isinstance(typed, int) or typed == "last":
        given["entry"] = entry = scope.entry(typed)
        if not story.history.events(entry):  # later entries may still wait on it
            hidden = story.secrets.hidden & story.history.secrets.keys()
            given["struck"] = tuple(sorted(key for key in hidden if entry_of(key) == entry))
    elif (who := scope.find(typed)) in secrets:
        given.update(entry=secrets[who], who=who)
    elif naming := [n for n in secrets.values() if _gives_a_name(story.history.events(n), typed)]:
        given["entry"] = naming[-1]
    else:
        raise RefusedError(f"{values.quoted(typed)} is no secret.", "See: cast --mc")


def _gives_a_name(events: Sequence[Event], typed: str) -> bool:
    """As an alias, a new name or a merge does."""
    merged = [event.was for event in events if isinstance(event, NpcsMerged)]
    names = [*merged, *(name for event in events for name in event.ids(NAME))]
    return any(has_words_starting(name, typed) for name in names)


REVEAL = Verb(
    Reveal,
    "reveal 6",
    more="`log --mc` shows the numbers. Of the secret Debts of one import, --about picks some.",
    bind=_find_secret,
    entry=Arg("ENTRY|WHO", entry_or(values.name)),
    about=ABOUT,
    who=person_option("--who", "Of all that the entry hid, reveal only this character."),
    only=Opt("--id", "Of all that the entry hid, only this. `secrets` gives it.", "ID", many=True),
)
