"""How the frame of play is typed."""

from journal.domain.terms import read_edition
from journal.errors import RefusedError
from journal.language.lexicon import Known, Scope
from journal.language.syntax import Arg, Given, Opt, Verb
from journal.language.verbs.common import ABOUT, SENTENCE, TEXT, entry_or, person_option
from journal.rules.story.options import OPTIONS, Option
from journal.rules.story.reveal import Reveal
from journal.rules.story.sessions import Init, Scene, Session, TakeNote, TimePasses
from journal.text import values

INIT = Verb(
    Init,
    "init Harbor Lights",
    title=TEXT,
    edition=Opt("--edition", "The edition of the game; 2 by default.", "1|2", read_edition),
)
SESSION = Verb(
    Session,
    "session start The Drowned Bell",
    action=Arg("start|end", values.choice("start or end", "start", "end")),
    title=TEXT,
    date=Opt("--date", "The day of play; today by default.", "DATE", values.day),
    absent=Opt("--absent", "A PC whose player is away.", "WHO", values.name, True, names=Known.PC),
)
SCENE = Verb(Scene, "scene The pier at low tide", title=SENTENCE)
NOTE = Verb(TakeNote, "note The bell rings with no one near it", text=SENTENCE)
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


def _find_secret(given: Given, scope: Scope) -> None:
    typed, secrets = given["entry"], scope.context.state.secrets
    if isinstance(typed, int) or typed == "last":
        given["entry"] = scope.entry(typed)
    elif (who := scope.find(typed)) in secrets:
        given.update(entry=secrets[who], who=who)
    else:
        raise RefusedError(f"{values.quoted(typed)} is no secret.", "See: cast --mc")


REVEAL = Verb(
    Reveal,
    "reveal 6",
    more="`log --mc` shows the numbers. Of the secret Debts of one import, --about picks some.",
    bind=_find_secret,
    entry=Arg("ENTRY|WHO", entry_or(values.name)),
    about=ABOUT,
    who=person_option("--who", "Of all that the entry hid, only them."),
)
