"""So that a table's own query honours --session and --who, its tables lose the other rows."""

import re

from journal.errors import RefusedError
from projections.analytics.definitions import Choice, needed_by
from projections.analytics.filling import named_after_from
from projections.analytics.tables import TABLES

# The macros by which a query, or a view that it reads, sees to an option itself.
_MACROS = {
    "--session": {"in_session", "in_play", "is_chosen", "chosen_session", "tonight"},
    "--who": {"is_who", "is_their_entry", "is_chosen", "chosen_who", "chosen_name"},
}
_EXAMPLES = {"--session": "in_session(session)", "--who": "is_who(who_id)"}
# A query may use these to look up someone else, so they are narrowed only if nothing else is.
_LOOKED_UP = {
    **dict.fromkeys(("characters", "factions", "places"), "is_who(id)"),
    "entries": "is_their_entry(entry)",
}


def narrowing(file: str, code: str, choice: Choice) -> list[str]:
    """The statements that do it. An option that could not be honoured is refused."""
    tests: list[tuple[str, str]] = []
    if choice.who and _needs_help(file, code, choice, "--who"):
        tests += _about_someone(file, named_after_from(code)).items()
    if choice.session is not None and _needs_help(file, code, choice, "--session"):
        dated = (name for name, table in TABLES.items() if "session" in table.names)
        tests += ((name, "in_session(session)") for name in dated)
    return [f"DELETE FROM {name} WHERE NOT ({test})" for name, test in tests]


def _needs_help(file: str, code: str, choice: Choice, option: str) -> bool:
    macros = _MACROS[option]
    if not macros.isdisjoint(re.findall(r"(\w+)\s*\(", code.lower())):
        return False
    read = named_after_from(code) - set(re.findall(r"(\w+)\s+as\s*\(", code.lower()))
    views = [one.name for one in needed_by(read, choice) if one.name in read]
    for view in views:  # one may need the whole of its tables, as a Debt's age does
        if macros.isdisjoint(one.name for one in needed_by([view], choice)):
            raise RefusedError(
                f"{file} reads the view {view}, so it must see to {option} itself.",
                f"Add a condition such as {_EXAMPLES[option]}, or leave {option} out.",
            )
    return not (views and read.isdisjoint(TABLES))


def _about_someone(file: str, read: set[str]) -> dict[str, str]:
    tests = {
        name: " OR ".join(f"is_who({party})" for party in table.parties)
        for name, table in TABLES.items()
        if table.parties
    }
    if read.isdisjoint(tests):
        tests |= {name: test for name, test in _LOOKED_UP.items() if name in read}
    if read.isdisjoint(tests):
        raise RefusedError(
            f"{file} reads no table that is about someone, so --who would do nothing.",
            "Leave --who out, or use chosen_name() in the query.",
        )
    return tests
