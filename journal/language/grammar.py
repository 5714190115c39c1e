"""Finding a verb by its name."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib import import_module
from types import ModuleType

from journal.domain.catalog import claim
from journal.errors import UsageError
from journal.language.syntax import Opt, Variant, Verb
from journal.language.verbs import (
    cast,
    city,
    corrections,
    debts,
    offers,
    playbooks,
    rolls,
    setup,
    sheet,
    story,
)
from journal.text.matching import loose
from journal.text.values import quoted
from journal.text.wording import did_you_mean

_OTHER_WORDS = {
    **dict.fromkeys(("delete", "remove", "cancel"), "strike N"),
    **dict.fromkeys(("edit", "fix", "change"), "amend N COMMAND"),
    **dict.fromkeys(("oops", "no", "sorry", "wait", "actually"), "undo, or amend last COMMAND"),
    "hit": "harm WHO N",
    **dict.fromkeys(("backup", "save"), "export jsonl --out FILE"),
    **{word: f"session {word}" for word in ("start", "end")},
}
_QUESTION_WORDS = ("who", "whom", "what", "which", "how")


class UnknownVerbError(UsageError):
    def __init__(self, word: str, verbs: Iterable[str], *, is_name: bool = False) -> None:
        meant = _OTHER_WORDS.get(loose(word).rstrip(",.!"))
        near = f"Did you mean {meant}? " if meant else did_you_mean(word, verbs)
        if loose(word) in _QUESTION_WORDS:
            near = "For a question about the campaign's figures, see: help stats. "
        super().__init__(
            f"It is not clear what {quoted(word)} did, so nothing was logged."
            if is_name
            else f"{quoted(word)} is not a verb.",
            f"{'' if is_name else near}`help all` lists the verbs. To write down what happens: "
            "note TEXT",
        )


class Grammar:
    """The verbs that some modules declare."""

    def __init__(self, *modules: ModuleType, later: Sequence[str] = ()) -> None:
        """The modules named in `later` are loaded only when a verb is not found without them."""
        self._modules, self._later, self._waiting = modules, later, later
        self._verbs: dict[str, Verb] = {}
        for module in modules:
            self._add(module)

    def _add(self, module: ModuleType) -> None:
        for verb in vars(module).values():
            if isinstance(verb, Verb):
                claim(self._verbs, verb.name, verb)

    def with_more(self, *later: str) -> "Grammar":
        return Grammar(*self._modules, later=[*self._later, *later])

    def verbs(self) -> dict[str, Verb]:
        self.find("")
        return self._verbs

    @cached_property
    def flags(self) -> dict[str, Opt]:
        """Whether an option takes a value is the same for every verb that logs."""
        return {flag: o for verb in self._verbs.values() for flag, o in verb.flags.items()}

    def taught_as(self, verb: Verb) -> tuple[Verb, Variant | None]:
        """The verb that people are taught in place of this one, and how; or this one itself."""
        for other in self._verbs.values():
            for variant in other.variants.values():
                if variant.verb is verb:
                    return other, variant
        return verb, None

    def find(self, word: str) -> Verb | None:
        while self._waiting and loose(word) not in self._verbs:
            self._add(import_module(name := self._waiting[0]))
            self._waiting = [other for other in self._waiting if other != name]
        return self._verbs.get(loose(word))

    def look_up(self, word: str) -> Verb:
        if verb := self.find(word):
            return verb
        raise UnknownVerbError(word, self._verbs)


GRAMMAR = Grammar(cast, city, corrections, debts, offers, playbooks, rolls, setup, sheet, story)
