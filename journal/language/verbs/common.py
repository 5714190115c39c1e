"""Arguments and options that several verbs share."""

from journal.domain.terms import SESSION_ZERO, read_circle, read_scar
from journal.errors import UsageError
from journal.language.lexicon import Known
from journal.language.syntax import Arg, Opt
from journal.rules.story.sessions import HIGHEST_NUMBER
from journal.text import values


def person(label: str, after: str = "") -> Arg:
    return Arg(label, values.name, names=Known.PERSON, after=after)


def person_option(flag: str, about: str, label: str = "WHO") -> Opt:
    return Opt(flag, about, label, values.name, names=Known.PERSON)


def circle_option(flag: str, about: str) -> Opt:
    return Opt(flag, about, "CIRCLE", read_circle)


def scar_option(about: str) -> Opt:
    return Opt("--scar", about, "SCAR", read_scar)


def entry_or(read: values.Reader) -> values.Reader:
    def entry_or_words(word: str) -> object:
        try:
            return values.entry(word)
        except UsageError:
            return read(word)

    return entry_or_words


WHO = person("WHO")
ACTOR = Arg("WHO", values.name, names=Known.PC)
NEW_NAME = Arg("NAME", values.name, names=Known.NEW)
TEXT = Arg("TEXT", rest=True)
SENTENCE = Arg("TEXT", values.sentence, rest=True)
ABOUT = Opt("--about", "Pick the Debt that has these words in its reason.", "TEXT")
DEBT_ID = Opt("--id", "The Debt with this id, from `debts --json`.", "ID", is_id=True)
ONLY_WHO = person_option("--who", "Show only what involves this character.")
ONLY_SESSION = Opt("--session", "Show only this session.", "N", values.session)
SESSION_NUMBER = Opt(
    "--number",
    "The session's number: 0 for session zero, or the one that your table has reached.",
    "N",
    values.number(SESSION_ZERO, HIGHEST_NUMBER),
)
