"""Which names a piece of SQL uses. It never parses, so even a faulty query has an answer."""

import re

_TOKEN = re.compile(r"'[^']*'|\w+(?:\"?\.\"?\w+)*|[(),]")
_BEFORE_A_TABLE = {"from", "join", "pivot", "unpivot", "describe", "summarize"}
_AFTER_THE_TABLES = {
    *("select", "where", "group", "having", "window", "qualify", "order", "limit"),
    *("union", "except", "intersect"),
}


def words_in(sql: str) -> set[str]:
    return set(re.findall(r"\w+", sql.casefold()))


def called_in(sql: str) -> set[str]:
    return set(re.findall(r"(\w+)\s*\(", sql.casefold()))


def read_in(sql: str) -> set[str]:
    """The tables and views that it reads."""
    text, found = sql.casefold(), set()
    is_listing, is_due = [False], False  # for each open bracket, whether it is in a FROM
    for token in _TOKEN.findall(text):
        if token == "(":
            is_listing.append(is_due)
            continue
        if is_due:
            found.add(re.split(r'[."]', token)[-1])
        if token == ")" and is_listing[1:]:
            is_listing.pop()
        elif token in _BEFORE_A_TABLE or token in _AFTER_THE_TABLES:
            is_listing[-1] = token in ("from", "join")
        is_due = token in _BEFORE_A_TABLE or (token == "," and is_listing[-1])
    return found


def made_in(sql: str) -> set[str]:
    """The names that it gives to queries of its own, after WITH."""
    return set(re.findall(r"(\w+)\s+as\s*(?:materialized\s*)?\(", sql.casefold()))
