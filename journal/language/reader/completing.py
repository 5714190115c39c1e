"""From the roles that a frame fills to the fields of its verb, with the help of the state."""

from collections.abc import Callable, Iterable, Iterator

from journal.domain.dice import outcome_of
from journal.domain.state import Character
from journal.domain.terms import STATS, TRAITS
from journal.errors import UsageError
from journal.language.english.phrasebook import phrasebook
from journal.language.lexicon import Fit, Known, Lexicon
from journal.language.reader.amending import latest
from journal.language.reader.tokens import forms_of
from journal.language.syntax import Given
from journal.rules.story.sessions import next_number
from journal.text.matching import loose

_LIKELY_BONUS = range(-4, 6)
_REPORTED = ("dice", "total", "result")


def completed(given: Given, lexicon: Lexicon) -> list[Given]:
    """More than one, if it could mean several things. The rules may then settle which."""
    found = [dict(given)]
    for role, step in _STEPS.items():
        found = [more for one in found for more in (step(one, lexicon) if role in one else [one])]
    return found


def _without(given: Given, *roles: str) -> Given:
    return {role: value for role, value in given.items() if role not in roles}


def _actors(given: Given, lexicon: Lexicon) -> list[Character]:
    return lexicon.characters(given.get("who") or given.get("debtor") or "")


# Rolls. People often say how one came out twice over: "4 and 5, that's 10, a strong hit".


def _result(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    if "total" in given and outcome_of(given["total"]) != given["result"]:
        raise UsageError(f"A total of {given['total']} is not that result.", "Give one of them.")
    yield _without(given, "result") if given.keys() & {"dice", "total"} else given


def _dice(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    if "total" not in given:
        yield _without(given, "mod") if "called" in given else given
        return
    bonus = given["total"] - sum(given["dice"])
    if bonus not in _LIKELY_BONUS or given.get("mod", bonus) != bonus:
        raise UsageError("That roll does not add up.", "Check it, or give only the total.")
    yield _without(given, "total", "mod") | ({"called": given["total"]} if bonus else {})


def _some_hit(given: Given, lexicon: Lexicon) -> list[Given]:
    is_reported = any(role in given for role in _REPORTED)
    return [given] if is_reported else [given | {"result": one} for one in ("weak", "strong")]


def _granted_bonus(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """A forward that is on the sheet is added without being named."""
    live = (one for pc in _actors(given, lexicon) for one in pc.modifiers if one.kind != "hold")
    yield _without(given, "mod") if any(one.amount == given.get("mod") for one in live) else given


def _counted_stat(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """In "4,3 +2 Blood", a bonus that equals the stat is that stat, and is not added twice."""
    stats = [pc.stat(given["using"]) for pc in _actors(given, lexicon) if pc.is_pc]
    yield _without(given, "mod") if given.get("mod") in stats else given


def _thrown_bonus(given: Given, lexicon: Lexicon) -> list[Given]:
    """The +1 of 2d6+1 may or may not be the stat."""
    return [given, given | {"mod": given["thrown"]}]


def _bare_stat(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    is_all = "bare" in given and "what" not in given and given["using"] in STATS
    is_the_roll = is_all or given["using"] == given.get("what")
    yield _without(given, "using") | {"what": given["using"]} if is_the_roll else given


def _changed_move(given: Given, lexicon: Lexicon) -> list[Given]:
    """To roll I Know a Guy is to roll the move that it changes."""
    moves = {} if "what" in given else lexicon.rulebook().find_moves(given["use"][0])
    return [given | {"what": key} for move in moves.values() for key in move.modifies] or [given]


def _unsaid_move(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    is_asked = given["unsaid"] is True or lexicon.can_ask
    if is_asked and given.keys().isdisjoint(("corrects", "what")):
        raise UsageError("That does not say what was rolled.", "Name the move or the stat.")
    yield given


def _other_party(given: Given, lexicon: Lexicon) -> list[Given]:
    """Whoever else is mentioned on the way to a roll. If its move need be about no one, it may
    as well be no one."""
    roller, move = _actors(given, lexicon), given.get("what")
    if "on" in given or move is None:
        return [] if roller and lexicon.characters(given.get("on", "")) == roller else [given]
    named = {name: lexicon.characters(name) for name in given["mentions"] if type(name) is str}
    others = {
        fits[0].id: name
        for name, fits in named.items()
        if fits and fits != roller and (fits[0].sort != "place" or move == "study")
    }
    aimed = [given | {"on": name} for name in others.values()]
    is_unaimed = move in TRAITS or move in phrasebook().lists["unaimed"]
    return [*aimed, given] if is_unaimed or not aimed else aimed


# Sheets


def _own_circle(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """A playbook has its home Circle, so one that is named after it is the boost."""
    boosts = (*given.get("boosts", ()), given["own"])
    yield given | ({"boosts": boosts} if "playbook" in given else {"circle": given["own"]})


def _taken_over(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """An NPC who becomes a PC keeps their whole name."""
    fits = lexicon.characters(given["taken"])
    yield given | {
        "was": given["taken"],
        "name": fits[0].name if len(fits) == 1 else given["taken"],
    }


def _difference(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """As in "corruption 3 -> 4"."""
    yield given | {"amount": (given["now"] - given["was"]) * given.get("sign", 1)}


def _after_armor(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    yield given | {"armor": given["amount"] - given["net"]} if "amount" in given else given


def _dealt_by(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """Rook deals it in "Rook shoots Ada", but may not in "Rook watches the guard shoot Ada"."""
    name, words = given["by"], loose(given.get("text", ""))
    after = words.partition(loose(name))[2].split()[:1] if type(name) is str else None
    hurting = phrasebook().compiler.words_in("<hurts>|<deals>|harm|damage|\\)")
    is_plain = after is not None and all(forms_of(word) & hurting for word in after)
    yield {"dealer": name} | given if is_plain else given


def _source(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """One who is secret stays in the words, where they are masked. As the source they would hide
    the whole entry."""
    name = given["dealer"]
    fits = lexicon.characters(name) if lexicon.fit(Known.PERSON, name) >= Fit.WORDS else []
    is_clear = len(fits) == 1 and not fits[0].sort and fits != _actors(given, lexicon)
    is_clear = is_clear and bool(lexicon.public(name))
    yield given | {"source": name} if is_clear else given


def _hold_left(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    for pc in _actors(given, lexicon):
        held = sum(one.amount for one in pc.modifiers if one.kind == "hold")
        if held <= given["down_to"]:
            raise UsageError(f"That leaves none of {held} hold to spend.", "For more: hold WHO N")
        yield given | {"amount": held - given["down_to"]}


def _same_pool(given: Given, lexicon: Lexicon) -> list[Given]:
    held = (one for pc in _actors(given, lexicon) for one in pc.modifiers if one.kind == "hold")
    return [given | {"pool": one.scope} if one.scope else given for one in held] or [given]


# Debts, clocks and entries


def _any_creditor(given: Given, lexicon: Lexicon) -> list[Given]:
    return [given | {"creditor": name} for name in lexicon.creditors(given.get("debtor", ""))]


def _any_clock(given: Given, lexicon: Lexicon) -> list[Given]:
    return [given | {"name": clock.name} for clock in lexicon.clocks("")]


def _filled_to(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    is_a_fraction = type(given["filled"]) is tuple
    filled, size = given["filled"] if is_a_fraction else (given["filled"], given.get("of"))
    clocks = lexicon.clocks(given.get("name", ""))
    for clock in clocks[:1]:  # if the name fits more, the rules will ask
        resized = {} if size in (None, clock.size) else {"size": size}
        yield given | resized | {"by": filled - clock.filled}
    if not clocks:
        yield given | {"by": filled, "size": size}


def _text_of_a_step(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    yield given | {"step": (given["step"], given["says"])}


def _nth_session(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    """One that the campaign is already past can only be the title."""
    nth = given["nth"]
    if next_number(lexicon.present.session, nth) == nth:
        yield given | {"number": nth}
    else:
        yield given | {"title": f"{nth}: {given['title']}" if "title" in given else str(nth)}


def _latest_entry(given: Given, lexicon: Lexicon) -> Iterator[Given]:
    yield given | {"entries": (latest(given, lexicon),) * 2}


# Each role that calls for more than being copied, in the order in which they are seen to.
_STEPS: dict[str, Callable[[Given, Lexicon], Iterable[Given]]] = {
    "result": _result,
    "granted": _granted_bonus,
    "counted": _counted_stat,
    "dice": _dice,
    "hit": _some_hit,
    "thrown": _thrown_bonus,
    "using": _bare_stat,
    "use": _changed_move,
    "unsaid": _unsaid_move,
    "mentions": _other_party,
    "own": _own_circle,
    "taken": _taken_over,
    "now": _difference,
    "net": _after_armor,
    "by": _dealt_by,
    "dealer": _source,
    "down_to": _hold_left,
    "same_pool": _same_pool,
    "any_creditor": _any_creditor,
    "any_clock": _any_clock,
    "filled": _filled_to,
    "says": _text_of_a_step,
    "nth": _nth_session,
    "latest_entry": _latest_entry,
}
