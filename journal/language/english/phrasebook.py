"""The words, phrases and frames of the files beside this one, ready to match."""

from functools import cache
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

from journal.language.english.patterns import Compiler, Pattern
from journal.text.matching import SMALL_WORDS

_FOLDER = Path(__file__).parent
_PAST = _FOLDER / "past.toml"
_SHARED = ("lists", "words", "roles", "phrases", "leftovers", "bundles")


class VerbFrames(NamedTuple):
    """What all the frames of a verb share."""

    verb: str
    reason: str  # the field that takes the words that are left over
    joiners: frozenset[str]  # filler, for this verb
    extras: Pattern  # any of which may come in any order
    unless: Pattern | None  # in a reason, it shows the verb to be a figure of speech
    is_wary: bool  # until it is told how it came out, a name or a number is no reason
    counts: str  # the kinds of thing that are no reason by themselves
    party: str  # a role that a name, if it is left over, was more likely meant for
    stands_alone: bool  # it shares a line with nothing else
    is_a_look_up: bool
    takes_a_condition: bool  # so that an "if" after it is no doubt


class Frame(NamedTuple):
    text: str
    ways: VerbFrames
    steps: list[Pattern]
    needs: list[frozenset[str]]
    subject: str  # the role that it starts with
    is_a_guess: bool = False  # it is only for suggestions

    @property
    def stands_alone(self) -> bool:
        return self.is_a_guess or self.ways.stands_alone

    def could_fit(self, words: frozenset[str]) -> bool:
        return not any(map(words.isdisjoint, self.needs))


class Phrasebook:
    def __init__(self) -> None:
        import tomllib

        tables: dict[str, dict[str, Any]] = {}
        for path in sorted(set(_FOLDER.glob("*.toml")) - {_PAST}):
            for name, table in tomllib.loads(path.read_text("utf-8")).items():
                tables.setdefault("phrases", {}).update(table.pop("phrases", {}))
                tables.setdefault(name, {}).update(table)
        lists, self.words, roles, phrases, leftovers, bundles = map(tables.pop, _SHARED)
        self.lists = {name: frozenset(words.split()) for name, words in lists.items()}
        self.numbers = {word: number for number, word in enumerate(lists["numbers"].split())}
        compiler = Compiler(phrases, roles)
        self.leftovers = {
            name: compiler.pattern("|".join(all_)) for name, all_ in leftovers.items()
        }
        self.oops = compiler.pattern("<oops> <oops>? <oops>?")
        self.compiler, self._texts = compiler, dict[str, tuple[str, str]]()
        self._leftovers = leftovers
        self.words_for = cache(self._words_for)
        self.verbs: dict[str, VerbFrames] = {}
        self.frames: list[Frame] = []
        for verb, own in tables.items():
            like = bundles.get(own.get("like", ""), {})
            self._add(
                verb,
                like | own,
                [
                    *like.get("extras", ()),
                    *own.get("extras", ()),
                    *([] if (like | own).get("stands_alone") else ["<afterthought>"]),
                ],
                compiler,
            )
        # Those that no frame could make anything of, in a reason.
        self.small_words = SMALL_WORDS - self.lists["between"] - {"if", "not", "no"}
        self.vocabulary = frozenset(compiler.words).union(*self.lists.values())

    def _words_for(self, verb: str) -> tuple[frozenset[str], frozenset[str]]:
        """Those that could matter at the start of a reason, and those that could anywhere in it."""
        (frames, extras), leftovers = self._texts[verb], self._leftovers
        first = " ".join([frames, *leftovers["suppose"], *leftovers["undone"], *leftovers["deny"]])
        anywhere = self.compiler.words_in(f"{extras} ap pierce dead dies died")
        anywhere = anywhere.union(self.numbers, self.lists["between"], self.lists["conditions"])
        return self.compiler.words_in(first) | self.lists["game"], anywhere

    def _add(self, verb: str, table: dict[str, Any], extras: list[str], compiler: Compiler) -> None:
        self._texts[verb] = " ".join(table["frames"]), " ".join(extras)
        self.verbs[verb] = ways = VerbFrames(
            verb,
            table.get("reason", ""),
            frozenset(table.get("joiners", "").split()),
            compiler.pattern("|".join(extras) or "$"),
            compiler.pattern(table["unless"]) if "unless" in table else None,
            table.get("is_wary", False),
            table.get("counts", ""),
            table.get("party", ""),
            table.get("stands_alone", False),
            table.get("is_a_look_up", False),
            table.get("takes_a_condition", False),
        )
        for text in table["frames"]:
            for steps in compiler.ways(text):
                needs = [words for step in steps for words in step.needs]
                self.frames.append(Frame(text, ways, steps, needs, steps[0].person))
        for text in table.get("guesses", ()):
            [steps] = compiler.ways(text)
            needs = [words for step in steps for words in step.needs]
            self.frames += (
                Frame(text, ways, list(some), needs, "", True) for some in permutations(steps)
            )


@cache
def phrasebook() -> Phrasebook:
    return Phrasebook()


@cache
def past_tenses() -> dict[str, str]:
    """Each with its verb. They are apart from the phrasebook, as `search` needs only these."""
    import tomllib

    return dict(tomllib.loads(_PAST.read_text("utf-8"))["past"])
