"""Writing a command as a line: an exact one that reads back the same, or a plain one to show."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from journal.language.english.phrasebook import phrasebook
from journal.language.grammar import GRAMMAR
from journal.language.lexicon import Known, Lexicon
from journal.language.syntax import SEVERAL, THEN, Arg, Opt, Said, Verb
from journal.text.matching import SMALL_WORDS, in_quotes


def suggested_line(said: Said, lexicon: Lexicon, switches: Iterable[str] = ()) -> str:
    """An exact line, with each name in full unless it is secret."""

    def name(typed: str) -> str:
        is_clear = len(lexicon.characters(typed)) == 1 and (public := lexicon.public(typed))
        whole = public[0] if is_clear and len(lexicon.characters(public[0])) == 1 else typed
        return whole if re.fullmatch(r"@[\d.]+|[^\W\d_]{2,}", whole) else in_quotes(whole)

    return Speller(name, is_exact=True).line(said, switches)


class Speller(NamedTuple):
    name: Callable[[str], str]  # writes a person
    is_exact: bool
    as_taught: bool = False  # a verb that is a variant of another is written as that one

    def line(self, said: Said, switches: Iterable[str] = ()) -> str:
        if said.verb is SEVERAL:
            first, *others = said.parts
            return f" {THEN} ".join([self.line(first, switches), *map(self.line, others)])
        verb, given = said
        # An exact line may go inside a correction, which would take these options for its own.
        options = {f: o for f, o in verb.options.values() if not (self.is_exact and o.yields)}
        taught, variant = GRAMMAR.taught_as(verb) if self.as_taught else (verb, None)
        words, ending = [taught.name], []
        flags = [variant.option.flag] if variant and not variant.field else []
        for field, arg in verb.args.items():
            if field in options or field not in {*given, *verb.required} - self._left_out(said):
                continue
            value = given.get(field, Blank(arg.label))
            if isinstance(value, Said):
                ending = [self._replace(is_exact=True).line(value)]
            elif arg.rest and not self._reads_as_text(verb, arg, value):
                ending = ["--", in_quotes(str(value))]
            elif arg.rest:
                words.append(str(value))
            elif variant and field == variant.field:
                words += [variant.option.flag, *self._values(arg, value)]
            else:
                words += [*arg.after.split(), *self._values(arg, value)]
        for field, option in options.items():
            if field in given and (self.is_exact or not option.is_id):
                for value in self._values(option, given[field]):
                    flags += [option.flag, value] if option.label else [option.flag]
        return " ".join([*words, *flags, *switches, *ending])

    def _left_out(self, said: Said) -> set[str]:
        args = said.verb.args.items()
        return {
            f for f, arg in args if f not in said.given and said.given.keys() & arg.optional_with
        }

    def _values(self, way: Arg | Opt, value: Any) -> list[str]:
        is_several = way.many and not isinstance(value, Blank)
        return [self._word(way, one) for one in (value if is_several else [value])]

    def _word(self, way: Arg | Opt, value: Any) -> str:
        if isinstance(value, Blank):
            return value
        if way.names and way.names.is_someone:
            return self.name(value)
        if isinstance(way, Arg) and way.write:
            value = way.write(value)
        word = ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
        is_bare = re.fullmatch(r"\w[\w,.-]*|[+-]\d[\d,-]*", word)
        return word if is_bare and way.names not in (Known.NEW, Known.CLOCK) else in_quotes(word)

    def _reads_as_text(self, verb: Verb, arg: Arg, text: str) -> bool:
        """Whether it can stand bare in a plain line, with no word that means more to the verb."""
        if isinstance(text, Blank):
            return True
        if arg.label == "VALUE" and re.fullmatch(r"[+-]?\d+", str(text)):
            return True
        if self.is_exact or arg.is_remark:
            return False
        ways = phrasebook().verbs.get(verb.name)
        meaningful = phrasebook().vocabulary - SMALL_WORDS if ways and ways.reason else frozenset()
        simple = r"[A-Za-z]+" if arg.label == "VALUE" else r"[A-Za-z]+( [A-Za-z]+)*"
        return bool(re.fullmatch(simple, text)) and meaningful.isdisjoint(text.lower().split())


class Blank(str):
    """A word in capitals that stands for what is yet to be given."""
