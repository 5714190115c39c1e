"""Checking a sheet against what the table believes."""

from typing import Any

from journal._errors import RefusedError
from journal._language import values
from journal._language.words import quote
from journal._rules.names import find_character
from journal._rules.overrides import shown
from journal._rules.terms import term
from projections._sheets import sheet_of, value_at
from projections._view import View


def expect(view: View, name: str, field: str, expected: str) -> dict[str, Any]:
    """It checks the full sheet, but its messages name no secret that the view hides."""
    state = view.journal.story.state
    try:
        character = find_character(state, name, mc=view.mc)
        actual = value_at(sheet_of(state, character), field)
        if not _matches(actual, expected):
            public = view.state.characters.get(character.id)
            is_public = public and value_at(sheet_of(view.state, public), field) == actual
            found = shown(actual) if is_public else "something else, which --mc would show"
            raise RefusedError(
                f"Expected {character.name}'s {field} to be {expected}, but it is {found}.",
                f"To see how it got there: why {quote(character.name)} {quote(field)}",
            )
    except RefusedError as error:
        view.journal.mask(error, mc=view.mc)
        raise
    return {"who": name, "field": field, "value": expected}


def _matches(actual: Any, expected: str) -> bool:
    have, want = _items(shown(actual)), _items(expected)
    return have == want if isinstance(actual, dict) else sorted(have) == sorted(want)


def _items(text: str) -> list[str]:
    if values.is_dice(text):
        text = text.strip("()").replace("+", ",")
    return [term(item).removeprefix("+") for item in values.items(text)]
