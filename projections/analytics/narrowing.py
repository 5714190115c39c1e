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
    read = named_after_from(code) - set(re.findall(r"(\w+)\s+as\s*\(", code.lower()))
    called = set(re.findall(r"(\w+)\s*\(", code.lower()))
    views = {name: _behind(name, choice) for name in sorted(read - TABLES.keys())}
    views = {name: words for name, words in views.items() if not words.isdisjoint(TABLES)}
    tests: list[tuple[str, str]] = []
    for option, value in (("--who", choice.who), ("--session", choice.session)):
        if value is None or called & _MACROS[option]:
            continue
        _require_help(file, views, option)
        if option == "--who":
            tests += _about_someone(file, read, has_views=bool(views)).items()
        elif read & TABLES.keys() or not views:
            dated = (name for name, table in TABLES.items() if "session" in table.names)
            tests += ((name, "in_session(session)") for name in dated)
    return [f"DELETE FROM {name} WHERE NOT ({test})" for name, test in tests]


def _behind(view: str, choice: Choice) -> set[str]:
    """The names of the macros, views and tables that one of ours is made of."""
    needed = needed_by([view], choice)
    return {one.name for one in needed}.union(*(named_after_from(one.sql) for one in needed))


def _require_help(file: str, views: dict[str, set[str]], option: str) -> None:
    """A view may need the whole of its tables, as a Debt's age does."""
    for view, names in views.items():
        if names.isdisjoint(_MACROS[option]):
            raise RefusedError(
                f"{file} reads the view {view}, so it must see to {option} itself.",
                f"Add a condition such as {_EXAMPLES[option]}, or leave {option} out.",
            )


def _about_someone(file: str, read: set[str], *, has_views: bool) -> dict[str, str]:
    tests = {
        name: " OR ".join(f"is_who({party})" for party in table.parties)
        for name, table in TABLES.items()
        if table.parties
    }
    if not read.isdisjoint(tests):
        return tests
    if has_views:
        return {}
    if read.isdisjoint(_LOOKED_UP):
        raise RefusedError(
            f"{file} reads no table that is about someone, so --who would do nothing.",
            "Leave --who out, or use chosen_name() in the query.",
        )
    return tests | {name: test for name, test in _LOOKED_UP.items() if name in read}
