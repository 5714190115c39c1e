"""From the roles that a frame fills to the fields of its verb, with the help of the state."""

from collections.abc import Iterator

from journal.domain.dice import outcome_of
from journal.domain.terms import STATS, TRAITS
from journal.errors import UsageError
from journal.language.english.phrasebook import phrasebook
from journal.language.lexicon import Lexicon
from journal.language.reader.amending import latest
from journal.language.syntax import Given

_LIKELY_BONUS = range(-4, 6)


def completed(given: Given, lexicon: Lexicon) -> list[Given]:
    """More than one, if it could mean several things. The rules may then settle which."""
    found = [dict(given)]
    for step in (
        _one_report,
        _bonus,
        _changed_move,
        _other_party,
        _from_and_to,
        _own_circle,
        _any_creditor,
        _hold_left,
        _same_pool,
        _recent_entry,
        _any_clock,
        _clock_filled,
    ):
        found = [longer for one in found for longer in step(one, lexicon)]
    return found


def _one_report(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """People say how a roll came out twice over: "4 and 5, that's 10, a strong hit"."""
    dice, total = given.get("dice"), given.get("total")
    if "result" in given and total is not None and outcome_of(total) != given["result"]:
        raise UsageError(f"A total of {total} is not that result.", "Give only one of them.")
    if "called" in given:
        given.pop("mod", None)
    if dice or total is not None:
        given.pop("result", None)
    if dice and total is not None:
        bonus = given.pop("total") - sum(dice)
        if bonus not in _LIKELY_BONUS or given.pop("mod", bonus) != bonus:
            raise UsageError("That roll does not add up.", "Check it, or give only the total.")
        given |= {"called": total} if bonus else {}
    if given.get("hit") and given.keys().isdisjoint(("dice", "total", "result")):
        yield from (given | {"result": result} for result in ("weak", "strong"))
    else:
        yield given


def _bonus(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """What the sheet adds by itself is no bonus."""
    is_said = given.keys() & {"granted", "counted"}
    pcs = lexicon.characters(given.get("who") or given.get("debtor") or "") if is_said else []
    is_live = any(
        one.amount == given.get("mod") and one.kind != "hold" for pc in pcs for one in pc.modifiers
    )
    is_the_stat = "counted" in given and any(
        pc.stat(given["using"]) == given["mod"] for pc in pcs if pc.is_pc
    )
    if ("granted" in given and is_live) or is_the_stat:
        given.pop("mod", None)
    if (
        given.get("using") in STATS
        and given.get("what") in (None, given["using"])
        and "bare" in given
    ):
        given["what"] = given["using"]
    if "using" in given and given["using"] == given.get("what"):
        del given["using"]
    yield given
    if "thrown" in given:  # 2d6+1 may or may not be the stat
        yield given | {"mod": given["thrown"]}


def _changed_move(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """To roll I Know a Guy is to roll the move that it changes."""
    moves = (
        lexicon.rulebook().find_moves(given["use"][0])
        if "use" in given and "what" not in given
        else {}
    )
    changed = [key for move in moves.values() for key in move.modifies]
    is_unsaid = given.get("unsaid") is True or ("unsaid" in given and lexicon.can_ask)
    if is_unsaid and not changed and given.keys().isdisjoint(("corrects", "what")):
        raise UsageError("That does not say what was rolled.", "Name the move or the stat.")
    yield from [given | {"what": key} for key in changed] or [given]


def _other_party(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """Whoever else is mentioned on the way to a roll, if its move is always about someone."""
    roller = lexicon.characters(given.get("who", ""))
    others = {
        repr(lexicon.characters(name)): name
        for name in given.get("mentions", ())
        if type(name) is str
    }
    names = [name for name in others.values() if lexicon.characters(name) != roller]
    if given.get("what") != "study":  # where it happens is no party to it
        names = [
            name for name in names if all(one.sort != "place" for one in lexicon.characters(name))
        ]
    if "what" in given and "on" not in given:
        yield from (given | {"on": name} for name in names)
    if "on" in given and roller and lexicon.characters(given["on"]) == roller:
        return
    is_aimed = given.get("what") not in (None, *TRAITS, *phrasebook().lists["unaimed"])
    if not (names and is_aimed) or "on" in given:
        yield given


def _own_circle(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """A playbook has its home Circle, so one that is named after it is the boost."""
    if "own" in given and "playbook" in given:
        given["boosts"] = (*given.get("boosts", ()), given["own"])
    elif "own" in given:
        given["circle"] = given["own"]
    yield given


def _from_and_to(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """As in "corruption 3 -> 4"."""
    if "was" in given and "now" in given:
        given["amount"] = (given["now"] - given["was"]) * given.get("sign", 1)
    if "net" in given and "amount" in given:  # takes 3, so 2 after armor
        given["armor"] = given["amount"] - given["net"]
    yield given


def _any_creditor(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    if given.get("creditor") != "anyone":
        yield given
        return
    yield from (given | {"creditor": name} for name in lexicon.creditors(given.get("debtor", "")))


def _hold_left(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    if "down_to" not in given:
        yield given
        return
    for pc in lexicon.characters(given.get("who", "")):
        held = sum(one.amount for one in pc.modifiers if one.kind == "hold")
        yield given | {"amount": max(1, held - given["down_to"])} if held > given["down_to"] else {}


def _same_pool(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    if given.get("pool") != "the-same":
        yield given
        return
    pcs = lexicon.characters(given.get("who", ""))
    pools = {one.scope for pc in pcs for one in pc.modifiers if one.kind == "hold"}
    del given["pool"]
    yield from (
        given | {"pool": pool} if pool else given for pool in sorted(pools, key=str) or [None]
    )


def _recent_entry(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    is_recent = given.get("entries") == "recent"
    yield given | {"entries": (latest(given, lexicon),) * 2} if is_recent else given


def _any_clock(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    is_any = given.get("name") == "any-clock"
    yield from (given | {"name": clock.name} for clock in lexicon.clocks("")) if is_any else [given]


def _clock_filled(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    if "filled" not in given:
        yield given
        return
    filled, size = (
        given["filled"] if type(given["filled"]) is tuple else (given["filled"], given.get("of"))
    )
    clocks = lexicon.clocks(given.get("name", ""))
    for clock in clocks:
        yield (
            given
            | {"name": clock.name, "by": filled - clock.filled}
            | ({"size": size} if size not in (None, clock.size) else {})
        )
    if not clocks:
        yield given | {"by": filled, "size": size}
