"""Checking a sheet against what the table believes."""

from typing import Any

from journal.domain.names import find_character
from journal.domain.rulebook import Rulebook
from journal.domain.terms import shown, term
from journal.errors import RefusedError
from journal.history.story import Story
from journal.language.syntax import Arg, Given, Verb
from journal.language.verbs.common import WHO
from journal.reading.sheet import sheet_of, value_at
from journal.secrecy.filter import SecretFilter, masking
from journal.text import values
from journal.text.matching import quote


def expect(
    story: Story, rulebook: Rulebook, who: str, field: str, value: str, *, mc: bool
) -> dict[str, Any]:
    """It checks the full sheet, but its messages hold no secret."""
    with masking(story, mc=mc):
        character = find_character(story.state, who, mc=mc)
        actual = value_at(sheet_of(story.state, character, rulebook), field)
        if not _matches(actual, value):
            state = SecretFilter(story, mc=mc).now
            public = state.characters.get(character.id)
            is_public = public and value_at(sheet_of(state, public, rulebook), field) == actual
            found = shown(actual) if is_public else "something else, which --mc would show"
            raise RefusedError(
                f"Expected {character.name}'s {field} to be {value}, but it is {found}.",
                f"To see how it got there: why {quote(character.name)} {quote(field)}",
            )
    return {"who": who, "field": field, "value": value}


def _matches(actual: Any, expected: str) -> bool:
    if isinstance(actual, list) and actual and isinstance(actual[0], dict) and "other" in actual[0]:
        actual = [link["other"] for link in actual]
    have, want = _items(shown(actual)), _items(expected)
    return have == want if isinstance(actual, dict) else sorted(have) == sorted(want)


def _items(text: str) -> list[str]:
    if values.is_dice(text):
        text = text.strip("()").replace("+", ",")
    return [term(item).removeprefix("+") for item in values.items(text)]


EXPECTING: Given = {
    "who": WHO,
    "field": Arg("FIELD", values.name),
    "value": Arg("VALUE", values.sentence, rest=True),
}
EXPECT = Verb(expect, "expect Ada state active", **EXPECTING)
