"""Reading the answer to a step of setting up, in which the step says what to look for."""

import re
from collections.abc import Collection, Iterator

from journal.domain.command import active_pc
from journal.domain.definitions import Move, SetupStep
from journal.domain.ids import entry_of
from journal.domain.names import called, has_the_words, played_by
from journal.domain.rulebook import Rulebook, among
from journal.domain.state import Character
from journal.domain.terms import CIRCLES, read_trait, term
from journal.errors import RefusedError, UsageError
from journal.language.doubtful_answers import ask_if_doubtful
from journal.language.leading_names import name_and_rest
from journal.language.lexicon import Scope
from journal.language.syntax import Given
from journal.rules.playbooks.steps import KINDS_OF_MOVE, SUBJECTS, moves_for, steps_of
from journal.rules.setup.picking import KINDS_TAKEN, SORTS, no_such_step
from journal.text import values
from journal.text.matching import bare, loose

SKIPPING = ("skip", "none", "nothing", "no one", "nobody", "n/a")
_BLANKS = re.compile(r"\b(WHO|NAME|TEXT|MOVE|STAT|CIRCLE)\b")
_NO_WORDS = re.compile(r"(?i)y|yes|ok|\d\d?(?:[, ]+(?:and )?\d\d?)*")
_LONGEST_STEP = 4  # words
_SORTS = {sort: sort for sort in SORTS} | {"npc": "person", "pet": "person", "object": "thing"}
_AFTER_A_NAME = re.compile(r"\s*(?:[:,(]|\s[-–—]\s)\s*")
_THEIR_PC = re.compile(r"['’]s (?:character|PC|pc)\b")
_A_RELATION = re.compile(r"((?:[Hh]is|[Hh]er|[Tt]heir|[Mm]y)(?: [a-z-]+)+) ([A-Z].*)")
_STANDING = r"(?:of )?(?P<circle>[^\W\d]+)(?:,? (?:status )?(?P<status>[0-3]))?"


def picks_in(given: Given, scope: Scope) -> list[Given]:
    """One for each thing that the answer lists."""
    state, rulebook = scope.context.state, scope.context.rulebook()
    pc = active_pc(state, given["who"], "are set up")
    steps = steps_of(pc, state, rulebook)
    key, text = _step_and_answer(given["step"], given.get("text", ""), pc, steps, rulebook)
    pick = given | {"step": key, "text": text}
    if not text or given.keys() & {"item", "other", "name", "skip"}:
        return [pick]
    pick["text"], step = "", steps[key]
    if loose(text) in SKIPPING:
        return [pick | {"skip": True}]
    if blank := _BLANKS.search(text):
        raise UsageError(f"Put your own answer in place of {blank[0]}.", step.ask)
    if step.takes in ("text", "gear", *SUBJECTS) and _NO_WORDS.fullmatch(text):
        raise UsageError(f"{values.quoted(text)} is no answer here: it needs words.", step.ask)
    text = _THEIR_PC.sub("", text) if step.takes in ("debt", *SUBJECTS) else text
    picks = [pick | one for one in _answers(text, step, pc, scope)] or [pick]
    ask_if_doubtful(picks, step, scope)
    return picks


def _step_and_answer(
    first: str, text: str, pc: Character, steps: dict[str, SetupStep], rulebook: Rulebook
) -> tuple[str, str]:
    """A step goes by its key or its feature, in one word or several. A move needs none."""
    if first in steps:
        return first, text
    whole = f"{first} {text}".strip()
    for count in range(_LONGEST_STEP, 0, -1):
        words = whole.split(maxsplit=count)
        if len(words) >= count and (key := step_called(" ".join(words[:count]), steps)):
            return key, "".join(words[count:]).lstrip(":= ")
    for key, step in steps.items():
        offered = moves_for(step, pc, rulebook) if step.takes in KINDS_OF_MOVE else {}
        if offered and among(offered, next(_moves(whole, offered))):
            return key, whole
    raise no_such_step(pc, first, steps)


def step_called(words: str, steps: dict[str, SetupStep]) -> str | None:
    def plain(name: str) -> str:
        return _run_together(name).removesuffix("s")

    by_key = [key for key in steps if plain(key) == plain(words)]
    fits = by_key or [k for k, s in steps.items() if s.feature and plain(s.feature) == plain(words)]
    return fits[0] if len(fits) == 1 else None


def _answers(text: str, step: SetupStep, pc: Character, scope: Scope) -> Iterator[Given]:
    match step.takes:
        case "boosts":
            words = (word for word in re.findall(r"[^\W\d]+", text) if word not in ("and", "to"))
            yield from ({"item": read_trait(word)} for word in words)
        case "moves" | "powers" | "basic-move":
            offered = moves_for(step, pc, scope.context.rulebook())
            yield from ({"item": name} for name in _moves(text, offered))
        case "text" | "stats" | "ratings":
            yield {"item": text}
        case "gear":
            yield from ({"item": item} for item in _listed(text, step))
        case "debt" | "pc":
            yield _other_party(text, step, pc, scope)
        case _:
            some = _listed(text, step) if step.picks > 1 else [text]
            yield from (_subject(one, step, scope) for one in some)


def _listed(text: str, step: SetupStep) -> list[str]:
    """Where several are asked for, the last may come after "and"."""
    *others, last = [re.sub("^and ", "", item) for item in values.things(text)] or [text]
    is_short = len(others) + 1 < step.picks
    return [*others, *(re.split(r" and (?![^(]*\))", last) if is_short else [last])]


def _moves(text: str, offered: dict[str, Move]) -> Iterator[str]:
    """By their names or their numbers. A name may have a comma or an "and" of its own."""
    names = [move.name for move in offered.values()]
    pieces = re.split(r"(\s*[,;&]\s*(?:and )?| and |(?<=\d) (?=\d))", text.strip(" ,;."))
    at = 0
    while at < len(pieces):
        ends = range(len(pieces), at, -2)
        whole = (end for end in ends if bare("".join(pieces[at:end])) in map(bare, names))
        end = next(whole, at + 1)
        name, at = "".join(pieces[at:end]), end + 1
        if name.isdigit():
            yield names[values.number(1, len(names))(name) - 1]
        else:
            yield next((one for one in names if _run_together(one) == _run_together(name)), name)


def _run_together(words: str) -> str:
    return bare(words).replace(" ", "")


def _parted(text: str) -> tuple[str, str]:
    """A name, and what is said of it after a comma, a colon, a dash or in brackets."""
    name, *rest = _AFTER_A_NAME.split(text, maxsplit=1)
    said = "".join(rest)
    is_in_brackets = said.count(")") > said.count("(")
    said = said.replace(")", "", is_in_brackets).strip()
    if relation := _A_RELATION.fullmatch(name):  # her brother Tom
        name, said = relation[2], ", ".join(filter(None, (said, relation[1])))
    return values.name(name.strip('"“”')), said


def _case_in(words: str, cases: Collection[str]) -> Given:
    """A word that says which case it is comes first, and any others are the reason."""
    first, rest = re.split(r"[\s,:]+|$", words, maxsplit=1)
    case = re.sub(r"^x(?=\d)", "", loose(first))
    return {"case": case, "text": rest} if case in cases else {"text": words}


def _other_party(text: str, step: SetupStep, pc: Character, scope: Scope) -> Given:
    """A name that no one has is a newcomer only with a Circle. Without, it may be a slip."""
    if found := name_and_rest(scope.context.state, text, ends_at=step.cases):
        name, rest = found
        if owed := re.match(r"(?i)owes (.+)", rest):
            return _in_a_sentence(scope.find(name), owed[1], step, pc, scope)
        return {"other": scope.find(name, pc=step.takes == "pc"), **_case_in(rest, step.cases)}
    given = _subject(text, step, scope)
    if "name" in given and not ("circle" in given and step.takes == "debt"):
        given["other"] = scope.find(given.pop("name"))
    return given | _case_in(given["text"], step.cases)


def _in_a_sentence(debtor: str, rest: str, step: SetupStep, pc: Character, scope: Scope) -> Given:
    """As in "Bo owes Ada for the rent", which must run the way that the step does."""
    name, reason = name_and_rest(scope.context.state, rest, has_a_rest=True) or _parted(rest)
    creditor = pc.id if loose(name) in ("me", "you") else scope.find(name)
    way, other = ("owes", creditor) if debtor == pc.id else ("owed", debtor)
    cases = [word for word, owing in step.cases.items() if getattr(owing, way)]
    if pc.id not in (debtor, creditor) or not (cases or getattr(step, way)):
        raise RefusedError(
            f"That is not the Debt that {pc.name}'s step asks for. {step.ask}",
            "Give only the other's name. For any other Debt, start the line with: debt",
        )
    only = {"case": cases[0]} if len(cases) == 1 else {}
    return {"other": other, **only, **_case_in(reason, cases)}


def _subject(text: str, step: SetupStep, scope: Scope) -> Given:
    name, said = _parted(text)
    given: Given = {}
    if step.takes == "anything":
        sorted_ = _case_in(re.sub("^an? ", "", said), _SORTS)
        if "case" in sorted_:
            given["case"], said = _SORTS[sorted_["case"]], sorted_["text"]
    if _is_known(scope, name, step):
        return {"other": scope.find(name), "text": said}
    # With its capital, Night is the end of Father Night.
    ending = re.fullmatch(rf"(?P<rest>.+?) {_STANDING}", name)
    is_lower = ending and ending["circle"].islower() and not ending["rest"].islower()
    if ending and (is_lower or ending["status"]) and (standing := _standing(ending)):
        given, name = given | standing, ending["rest"]
    elif opening := re.fullmatch(rf"{_STANDING}(?:[,:] *(?P<rest>.*))?", said, re.IGNORECASE):
        standing = _standing(opening)
        given, said = given | standing, (opening["rest"] or "") if standing else said
    if _is_known(scope, name, step):
        return {"other": scope.find(name), "text": said}
    return given | {"name": name, "text": said}


def _standing(found: re.Match[str]) -> Given:
    if (circle := term(found["circle"])) not in CIRCLES:
        return {}
    return {"circle": circle} | ({"status": int(found["status"])} if found["status"] else {})


def _is_known(scope: Scope, name: str, step: SetupStep) -> bool:
    """By a whole name; or by whole words of one, if that is of the kind that the step takes."""
    context, kinds = (
        scope.context,
        KINDS_TAKEN.get("person" if step.takes == "debt" else step.takes),
    )
    state = context.state
    cast = (one for one in state.characters.values() if context.mc or not state.is_secret(one.id))
    is_a_part = any(has_the_words(one, name) for one in cast if one.kind in (kinds or [one.kind]))
    is_a_player = "pc" in (kinds or ["pc"]) and played_by(state, name)
    # In an amendment, one who joined later must not be made a second time.
    is_later = any(entry_of(one.id) > context.entry for one in called(context.now, name))
    return bool(called(state, name) or name.startswith("@") or is_a_part or is_a_player or is_later)
