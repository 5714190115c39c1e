"""The views and macros that the reports share, and that a user's query may use too.

The files in `shared/` hold them, each after a comment that says what it is.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from journal.domain.state import Character
from journal.domain.terms import HARM_BOXES, SESSION_ZERO
from projections.analytics.reading_sql import words_in

_FILES = ("counts", "debts", "dice", "records", "nights")  # each may use those before it
_DEFINITION = re.compile(r"((?:^--.*\n)+)(CREATE TEMP \w+ (\w+)(?s:.*?));$", re.MULTILINE)


class Definition(NamedTuple):
    name: str
    meaning: str
    sql: str

    @property
    def is_a_view(self) -> bool:
        return self.sql.startswith("CREATE TEMP VIEW")


class Narrowing(NamedTuple):
    """What --session and --who ask for."""

    session: int | None = None
    who: Character | None = None


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _macro(call: str, meaning: str, body: str) -> Definition:
    return Definition(call.partition("(")[0], meaning, f"CREATE TEMP MACRO {call} AS {body}")


def _of_the_choice(choice: Narrowing) -> list[Definition]:
    session, who = choice
    in_session = "true" if session is None else f"coalesce(number = {session:d}, false)"
    their_id = literal(who.id) if who else "NULL"
    return [
        _macro("in_session(number)", "True of the session of --session; or of any.", in_session),
        _macro(
            "in_play(number)",
            "The same, but not of session zero unless that was asked for.",
            f"number IS DISTINCT FROM {SESSION_ZERO}" if session is None else in_session,
        ),
        _macro(
            "is_who(id)",
            "True of the id of the character of --who; or of any.",
            f"coalesce(id = {their_id}, false)" if who else "true",
        ),
        _macro(
            "is_their_entry(number)",
            "True of an entry of play that they are party to; or of any.",
            f"number IN (SELECT entry FROM appearances WHERE who_id = {their_id})"
            if who
            else "true",
        ),
        _macro(
            "chosen_session()",
            "The number of --session, or null.",
            f"{'NULL' if session is None else int(session)}::INTEGER",
        ),
        _macro("chosen_who()", "The id of the character of --who, or null.", f"{their_id}::TEXT"),
        _macro(
            "chosen_name()", "Their name, or null.", f"{literal(who.name) if who else 'NULL'}::TEXT"
        ),
        _macro("harm_boxes()", "How many boxes a PC's harm track has.", str(HARM_BOXES)),
    ]


@cache
def _shared() -> list[Definition]:
    folder = Path(__file__).with_name("shared")
    text = "".join((folder / f"{name}.sql").read_text("utf-8") for name in _FILES)
    return [
        Definition(name, " ".join(comment.replace("--", "").split()), re.sub(r"--.*", "", sql))
        for comment, sql, name in _DEFINITION.findall(text)
    ]


def definitions(choice: Narrowing) -> list[Definition]:
    """In an order in which they can be made."""
    return [*_of_the_choice(choice), *_shared()]


def needed_by(queries: Iterable[str], choice: Narrowing) -> list[Definition]:
    """Making a view takes time and needs its tables, so only these are made."""
    words, needed = words_in(" ".join(queries)), []
    for definition in reversed(definitions(choice)):
        if definition.name in words:
            needed.append(definition)
            words |= words_in(definition.sql)
    return needed[::-1]
