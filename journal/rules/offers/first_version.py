"""Offers as release 1.1 stored them, which held lines. This reader of those lines never changes."""

import re
from functools import lru_cache
from typing import Any

from journal.domain.follow_up import HOUSE_LINE, SOMEONE, TEXT, WHO, propose

# Every line that 1.1 wrote by itself. <x> is a person, #x a number and $x a word or a quoted text.
_LINES = """
    corrupt <who> #amount
    harm <who> #amount(?P<pierces> --ap)?
    heal <who> #amount
    hold <who> #amount( --for $pool)?( --until $until)?
    spend <who> #amount( --for $pool)?
    (forward|ongoing) <who> #amount( --for $scope)?( --when $when)?( --until $until)?( --why $why)?
    debt <debtor> owes <creditor>( (?P<reason>for a refusal)| x#count)?
    (honor|forfeit) <debtor> <creditor>
    (cash|forgive) <creditor> <debtor>
    transfer <creditor> <debtor> to <to>
    mark <who> (?P<circle>mortalis|night|power|wild|TEXT)
    (link|unlink) <who> <other> $text
    adjust <who> $field #by( --why $why)?
    set <who> $field (?P<value>[0-9]+)(?P<at_least> --at-least)?
    (die|revive) <who>
    learn <who> $what
    asset <who> $text(?P<lose> --lose)?(?P<secure> --secure)?
    asset <who> $text((?P<vulnerable> --vulnerable)| --to <to>)
"""
_PIECES = {
    r"(?<!\?P)<(\w+)>": r"(?P<\1>@[0-9.]+|WHO)",
    r"#(\w+)": r"(?P<\1>[+-]?[0-9]+)",
    r"\$(\w+)": r'(?P<\1>"[^"]+"|[^ "-][^ "]*)',
}


def upcast_offers(old: dict[str, Any]) -> dict[str, Any]:
    offers = [_offer(band, *offer) for band, some in old["plan"].items() for offer in some]
    return {"author": old["author"], "band": old["band"], "offers": offers}


def upcast_take(old: dict[str, Any]) -> dict[str, Any]:
    kept = {field: value for field, value in old.items() if field != "lines"}
    return kept | {"commands": [_command(line) for line in old.get("lines", ())]}


def _offer(band: str, text: str, lines: list[str], *rest: Any) -> dict[str, Any]:
    *words, given = text.split("\n")
    commands = [
        _command(line) | {"text": said.replace("someone", SOMEONE) if WHO in line else said}
        for line, said in zip(lines, words or [""] * len(lines), strict=False)
    ]
    fields = ("who", "other", "is_sure", "is_automatic", "choice", "picks")
    offer = {"text": given, "commands": commands, "is_offer": True, "band": band}
    return offer | dict(zip(fields, rest, strict=False))


@lru_cache(maxsize=4096)
def _command(line: str) -> dict[str, Any]:
    verb = line.partition(" ")[0]
    for pattern in _LINES.split("\n"):
        if verb not in pattern:
            continue
        for piece, group in _PIECES.items():
            pattern = re.sub(piece, group, pattern)
        if found := re.fullmatch(pattern.strip(), line):
            said = {field: word for field, word in found.groupdict().items() if word}
            needs = {field: word for field, word in said.items() if word in (WHO, TEXT)}
            data = {field: _value(field, said[field]) for field in said if field not in needs}
            return propose(verb, **data).but(needs=needs).model_dump()
    # A table's own, which means what its house rule does. It is spelt out, so that it stays so.
    needs = {blank: blank for blank in (WHO, TEXT) if blank in line.split()}
    return propose(HOUSE_LINE, line=line).but(needs=needs).model_dump()


def _value(field: str, word: str) -> str | int | bool:
    if field in ("amount", "by", "count"):
        return int(word)
    return True if word.startswith(" --") else word.removeprefix("@").strip('"')
