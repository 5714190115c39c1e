"""A line of a table's house rules, while it waits for its blanks to be filled in.

It is the one command that is kept as words. They name people by @ID, and WHO and TEXT are blanks.
"""

from collections.abc import Callable, Mapping

from journal.domain.follow_up import HOUSE_LINE, TEXT, WHO, Blank, Proposal, propose
from journal.domain.ids import ID_IN_TEXT


def house_line(line: str) -> Proposal:
    needs = {blank: blank for blank in (WHO, TEXT) if blank in line.split()}
    return propose(HOUSE_LINE, line=line).but(needs=needs)


def ids_in(command: Proposal) -> list[str]:
    return [found[1:] for found in ID_IN_TEXT.findall(command.data["line"])]


def with_names(command: Proposal, name: Callable[[str], str]) -> str:
    return ID_IN_TEXT.sub(lambda found: name(found[0][1:]), command.data["line"])


def with_blanks_filled(command: Proposal, typed: Mapping[Blank, str]) -> str:
    filling = {word: typed[blank] for word, blank in command.needs.items()}
    return " ".join(filling.get(word, word) for word in command.data["line"].split(" "))
