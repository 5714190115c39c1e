"""The kinds of thing that can fill a role. Each finds those of its kind at a place in a line."""

from functools import partial

from journal.domain.terms import CIRCLES, SCAR_ON, SCARS, STATS
from journal.language.reader.line import Tagger
from journal.language.reader.tags import dice, moves, new_names, numbers, people, words
from journal.text import values

_ABOUT_A_CIRCLE = ("circle", "status", "home-status")

KINDS: dict[str, Tagger] = {
    "person": people.person,
    "whole-person": people.by_whole_words,
    "actor": people.actor,
    "pronoun": people.pronoun,
    "known": partial(people.such, bool),
    "pc": partial(people.such, lambda one: one.is_pc),
    "someone": partial(people.such, lambda one: not one.sort),
    "place": partial(people.such, lambda one: one.sort == "place"),
    "faction": partial(people.such, lambda one: one.sort == "faction"),
    "new-name": new_names.of_a_person,
    "proper-name": new_names.with_capitals,
    "title": new_names.title,
    "clock-title": partial(new_names.title, marks=",:"),
    "clock": new_names.clock,
    "new-clock": new_names.new_clock,
    "unknown-clock": new_names.unknown_clock,
    "move": moves.rolled,
    "named-move": partial(moves.such, lambda move: move.rolls and not move.own_verb),
    "circle-move": partial(moves.such, lambda m: m.rolls in _ABOUT_A_CIRCLE and not m.own_verb),
    "used-move": partial(moves.such, lambda move: move.use or not move.rolls),
    "any-move": partial(moves.such, bool),
    "whole-move": partial(moves.whole, lambda move: move.playbook),
    "whole-used-move": partial(moves.whole, lambda move: move.use and not move.rolls),
    "changing-move": partial(moves.whole, lambda move: move.modifies),
    "stat": words.one_of(STATS),
    "circle": words.one_of(CIRCLES),
    "trait": words.one_of((*STATS, *CIRCLES)),
    "status": words.one_of((), {circle: f"status.{circle}" for circle in CIRCLES}),
    "scar": words.one_of(SCARS, SCAR_ON),
    "whole-trait": words.whole_trait,
    "playbook": words.playbook,
    "word": words.strange_word,
    "rest": words.rest,
    "condition": words.condition,
    "number": partial(numbers.between, 0, values.MAX_AMOUNT),
    "amount": partial(numbers.between, 1, values.MAX_AMOUNT),
    "session": partial(numbers.between, 0, 999),
    "small": partial(numbers.between, 1, 6),
    "negated": numbers.negated,
    "signed": numbers.signed,
    "plus": partial(numbers.with_sign, 1),
    "minus": partial(numbers.with_sign, -1),
    "fraction": numbers.fraction,
    "out-of-five": numbers.out_of_five,
    "entry": partial(numbers.read_by, values.entry),
    "entries": partial(numbers.read_by, values.entries),
    "call": dice.call,
    "double": dice.double,
    "total": dice.total,
    "outcome": dice.outcome,
    "thrown": dice.thrown,
}
