"""The MC's forms, which are made from the commands' own fields. So a new verb has one."""

import tomllib
from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property
from typing import Any

from journal.domain.follow_up import Proposal
from journal.domain.terms import CIRCLES, STATS, typed_field
from journal.rules.sheet.by_hand import READERS
from journal.rules.story.options import OPTIONS
from journal.viewing import View
from projections.live import forms
from projections.live.forms import Field, Form
from projections.parts import asset
from projections.views.command_fields import CommandField, fields_of, verbs_of_play
from projections.views.vocabulary import vocabulary_in

_MOST_CHIPS = 8
_LONGEST_LINE = 100  # characters of a text, before its box grows
_PARAGRAPHS = ("note",)
_TERMS = {"weak": "weak hit", "strong": "strong hit", "time": "downtime"}
# By what a field names, or else by its label: the campaign's words that are suggested for it.
_SUGGESTED = {"CLOCK": "clocks", "KEY": "keys", "POOL": "pools", "STEP": "steps", "X": "scopes"}


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads(asset("live/wording.toml"))


def _wording_of(verb: str) -> dict[str, Any]:
    known = (verbs[verb] for verbs in _wording()["verbs"].values() if verb in verbs)
    return {"title": verb.capitalize(), "first": {}, "folded": {}, "unasked": []} | next(known, {})


def grouped_verbs() -> dict[str, dict[str, str]]:
    """The titles of all that the MC can log, by group."""
    groups = {group: list(verbs) for group, verbs in _wording()["verbs"].items()}
    listed = {verb for verbs in groups.values() for verb in verbs}
    groups["Other"] = [verb for verb in verbs_of_play() if verb not in listed]
    return {
        group: {verb: _wording_of(verb)["title"] for verb in verbs}
        for group, verbs in groups.items()
        if group and verbs
    }


def people_fields(verb: str) -> list[CommandField]:
    return [field for field in fields_of(verb) if field.names in ("PERSON", "PC")]


class CommandForms:
    def __init__(self, view: View) -> None:
        self._view = view

    def form(self, command: Proposal, fixed: Collection[str] = ()) -> Form:
        """It starts out as the command is. The `fixed` fields are not asked."""
        verb, data, wording = command.verb, command.data, _wording_of(command.verb)
        unasked = {*fixed, *_wording()["unasked"], *wording["unasked"]}
        own = {field.name: field for field in fields_of(verb)}
        asked = [one for one in own.values() if one.name not in unasked and not one.is_id]
        first = [*wording["first"]] or [one.name for one in asked if one.is_argument]
        first += [one.name for one in asked if one.is_required or one.name in (*data, "secret")]
        order = list(dict.fromkeys([*first, *own]))
        fields = [
            self._field(verb, field, data.get(field.name)) | {"folded": field.name not in first}
            for field in sorted(asked, key=lambda field: order.index(field.name))
        ]
        kept = {name: value for name, value in data.items() if name in unasked & own.keys()}
        return forms.form(
            wording["title"], command.but(data=kept), *fields, *self._ids(verb, data, own)
        )

    def _ids(
        self, verb: str, data: Mapping[str, Any], own: Mapping[str, CommandField]
    ) -> list[Field]:
        """Such as a Debt's. Each holds while the people stay the same."""
        people = {one.name: data[one.name] for one in people_fields(verb) if one.name in data}
        ids = {name: value for name, value in data.items() if name in own and own[name].is_id}
        return [forms.only_if({"kind": "fixed", "fills": ids}, people)] if ids else []

    def _field(self, verb: str, field: CommandField, value: Any) -> Field:
        wording, name, schema = _wording_of(verb), field.name, field.schema
        labels = _wording()["labels"] | wording["folded"] | wording["first"]
        label = labels.get(name) or field.help.rstrip(".") or name.replace("_", " ").capitalize()
        common = {"label": label, "name": name, "optional": not field.is_required, "value": value}
        item = schema.get("items", schema)
        options = list(self._options(verb, field, item))
        if schema["type"] == "boolean":
            return common | {"kind": "switch"}
        if schema["type"] == "array" and options:
            ticks = [(text, {name: [one]}) for text, one in options]
            return common | {"kind": "any", "options": ticks}
        if field.names in ("PERSON", "PC"):
            return common | {"kind": "person", "kinds": _kinds(verb, field)}
        if options or field.label == "ENTRY|WORD":
            kind = "one" if "enum" in item and len(options) <= _MOST_CHIPS else "list"
            if value is not None and value not in (one for _, one in options):
                options.insert(0, (str(value), value))
            return common | {"kind": kind, "options": [(t, {name: one}) for t, one in options]}
        if some := schema.get("prefixItems"):
            return common | {"kind": "numbers", "each": list(map(_range, some))}
        if schema["type"] == "integer":
            usual = field.default or None
            return common | {
                "kind": "number",
                "value": usual if value is None else value,
                **_range(schema),
            }
        if schema["type"] == "array":
            return common | {"kind": "lines", "are_numbers": item["type"] == "integer"}
        suggested = list(self._words.get(_SUGGESTED.get(field.names or field.label, ""), ()))
        if (verb, name) == ("option", "value"):
            suggested = [value for known, _ in OPTIONS.values() for value in known]
        is_long = verb in _PARAGRAPHS or len(value or "") > _LONGEST_LINE or "\n" in (value or "")
        return common | {
            "kind": "text",
            "type": schema.get("format"),
            "longest": schema.get("maxLength"),
            "paragraphs": is_long,
            "suggested": list(dict.fromkeys(suggested)),
        }

    @cached_property
    def _words(self) -> dict[str, dict[str, str]]:
        return vocabulary_in(self._view)

    def _options(
        self, verb: str, field: CommandField, schema: dict[str, Any]
    ) -> Iterator[tuple[str, Any]]:
        """Each value that a field can have, after its name; or none, if it can have any."""
        state, word, words = self._view.state, self._view.say.word, self._words
        if "enum" in schema:
            yield from ((word(_TERMS.get(term, str(term))), term) for term in schema["enum"])
        elif field.names == "PC" and field.schema["type"] == "array":
            yield from ((pc.name, pc.id) for pc in state.active_pcs())
        elif field.names == "MOVE":
            yield from ((name, key) for key, name in words["moves"].items())
            yield from ((word(trait), trait) for trait in STATS + CIRCLES)
        elif field.names == "ANY_MOVE" and field.is_argument:
            yield from sorted((name, key) for key, name in words["all_moves"].items())
        elif field.names == "PLAYBOOK":
            yield from ((word(key), key) for key in words["playbooks"])
        elif field.label == "HUB":
            yield from ((name, key) for key, name in words["hubs"].items())
        elif field.label == "ENTRY|WORD":
            yield from ((text, int(entry)) for entry, text in words["threads"].items())
        elif field.label == "FIELD":
            yield from ((_field_name(path), path) for path in READERS)
        elif (verb, field.name) == ("option", "option"):
            for name, (known, meaning) in OPTIONS.items():
                yield f"{meaning.replace('`', '')}: {' or '.join(known)}", name


def _kinds(verb: str, field: CommandField) -> list[str] | None:
    """Of the subjects that a field may name. With none, it is any."""
    if field.names == "PC":
        return ["pc", "faction"] if verb == "roll" else ["pc"]
    return ["faction"] if field.name == "faction" else None


def _field_name(path: str) -> str:
    return typed_field(path).replace(".", ": ").replace("_", " ").capitalize()


def _range(schema: Mapping[str, Any]) -> dict[str, int | None]:
    return {"min": schema.get("minimum"), "max": schema.get("maximum")}
