"""How corrections are typed."""

from journal.history.corrections import Amend, Insert, Strike
from journal.history.undoing import Redo, Undo
from journal.language.lexicon import Scope
from journal.language.syntax import COMMAND, WHY, Arg, Given, Opt, Verb
from journal.language.verbs.common import SESSION_NUMBER, scar_option
from journal.text import values

_COUNT = Arg("COUNT", values.amount)
_AS_OF = Opt(
    "--unchanged-since",
    "Refuse if it has been corrected since this entry.",
    "N",
    values.ordinal,
    is_id=True,
)
_NESTING: Given = {"entry": Arg("N", values.entry), "command": Arg(COMMAND), "why": WHY}


def _find_entries(given: Given, scope: Scope) -> None:
    given["entries"] = tuple(map(scope.entry, given["entries"]))


UNDO = Verb(
    Undo,
    "undo",
    count=_COUNT,
    to=Opt("--to", "Take back all that came after this entry.", "N", values.entry),
    yes=Opt("--yes", "Do not ask if the entry is someone else's."),
    entry=Opt(
        "--id", "Undo only if this entry is still the latest.", "N", values.ordinal, is_id=True
    ),
)
REDO = Verb(
    Redo,
    "redo",
    count=_COUNT,
    entry=Opt(
        "--entry",
        "Bring back the character whom this struck or undone entry added.",
        "N",
        values.entry,
    ),
)
STRIKE = Verb(
    Strike,
    'strike 12 --why "that was out of character"',
    bind=_find_entries,
    entries=Arg("N|N-M", values.entries, write=lambda span: "-".join(map(str, span))),
    why=WHY,
    as_of=_AS_OF,
)
AMEND = Verb(
    Amend,
    "amend 12 harm Bo 2 shot",
    more="""With no COMMAND, the entry's own is decided again on the story as it now is. --dice,
    --scar, --number and --secret change just that much of it.""",
    **_NESTING,
    dice=Opt("--dice", "Change only the dice of a roll, as in 4,5.", "DICE", values.dice),
    scar=scar_option("Turn a hit into this scar."),
    number=SESSION_NUMBER,
    as_of=_AS_OF,
)
INSERT = Verb(
    Insert,
    "insert 12 mark Ada night",
    **_NESTING,
    after=Opt("--after", "Put it just after entry N instead."),
)
