"""So that a table's own query honours --session and --who, its tables lose the other rows."""

from collections.abc import Iterator, Sequence

from journal.errors import RefusedError
from projections.analytics.definitions import Definition, Narrowing, needed_by
from projections.analytics.reading_sql import called_in, made_in, read_in, words_in
from projections.analytics.tables import TABLES

# The macros by which a query, or a view that it reads, sees to an option itself.
_MACROS = {
    "--session": {"in_session", "in_play", "so_far", "is_chosen", "chosen_session", "tonight"},
    "--who": {"is_who", "is_their_entry", "is_chosen", "chosen_who", "chosen_name"},
}
_EXAMPLES = {"--session": "in_session(session)", "--who": "is_who(who_id)"}
# A change may be to something from another session, or that is now someone else's.
_CHANGED_BY = {"debts": "debt_changes", "clocks": "clock_changes"}
_CAST = ("characters", "factions", "places")
_SECOND_PARTIES = {
    party + end
    for party in ("other", "partner", "source", "debtor", "creditor")
    for end in ("", "_id")
}


def narrowing(file: str, codes: Sequence[str], choice: Narrowing) -> list[list[str]]:
    """For each query, the statements that do it. An option that cannot be honoured is refused."""
    if choice.who and not any(map(_is_about_someone, codes)):
        raise RefusedError(
            f"{file} reads no table that is about someone, so --who would do nothing.",
            "Leave --who out, or use chosen_name() in the query.",
        )
    return [_for_one(file, code, choice) for code in codes]


def _views_in(code: str) -> list[Definition]:
    read = read_in(code) - made_in(code)
    return [one for one in needed_by(read, Narrowing()) if one.name in read]


def _is_about_someone(code: str) -> bool:
    narrowed = dict(_about_someone(code, read := read_in(code)))
    return bool(read & narrowed.keys() or _views_in(code) or called_in(code) & _MACROS["--who"])


def _for_one(file: str, code: str, choice: Narrowing) -> list[str]:
    read, views = read_in(code), _views_in(code)
    tests: list[tuple[str, str]] = []
    if choice.who and _is_left_to_us(file, code, views, "--who"):
        tests += _about_someone(code, read)
    if choice.session is not None and _is_left_to_us(file, code, views, "--session"):
        dated = (name for name, table in TABLES.items() if "session" in table.names)
        tests += ((name, "in_session(session)") for name in dated)
    deleting = [
        f"DELETE FROM {name} WHERE NOT ({test})"
        for name, test in tests
        if _CHANGED_BY.get(name) not in read
    ]
    if not deleting or read.isdisjoint(TABLES):
        return []
    return [*(_settled(view.name) for view in views if view.is_a_view), *deleting]


def _settled(view: str) -> str:
    """A view may need the whole of its tables, as a Debt's age does, so it is worked out first."""
    return (
        f"CREATE TEMP TABLE settled AS FROM {view}; DROP VIEW {view}; "
        f"ALTER TABLE settled RENAME TO {view}"
    )


def _is_left_to_us(file: str, code: str, views: list[Definition], option: str) -> bool:
    if called_in(code) & _MACROS[option]:
        return False
    for view in views:
        behind = needed_by([view.name], Narrowing())
        has_rows = any(read_in(one.sql) & TABLES.keys() for one in behind)
        # One with no sessions, such as `leverage`, is of how things stood at that session's end.
        could_follow = has_rows and (option == "--who" or "session" in words_in(view.sql))
        if could_follow and _MACROS[option].isdisjoint(one.name for one in behind):
            raise RefusedError(
                f"{file} reads the view {view.name}, so it must see to {option} itself.",
                f"Add a condition such as {_EXAMPLES[option]}, or leave {option} out.",
            )
    return True


def _about_someone(code: str, read: set[str]) -> Iterator[tuple[str, str]]:
    """A table in which the query may be looking something else up stays whole."""
    of_play = {name: table.parties for name, table in TABLES.items() if table.parties}
    for name, parties in of_play.items():
        yield name, " OR ".join(f"is_who({party})" for party in parties)
    if read.isdisjoint(of_play) or words_in(code).isdisjoint(_SECOND_PARTIES):
        yield from ((name, "is_who(id)") for name in _CAST)
    if read.isdisjoint(of_play) and "entries" in read:
        yield "entries", "is_their_entry(entry)"
