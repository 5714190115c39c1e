"""What each command can be given, as data, so that a form needs no grammar."""

from functools import cache
from typing import Any, NamedTuple

from journal import UsageError
from journal.language.grammar import GRAMMAR
from journal.language.syntax import Arg, Verb


class CommandField(NamedTuple):
    name: str
    label: str  # what a usage calls its value, such as WHO
    help: str
    names: str  # the kind of thing in the campaign that it names, if any
    schema: dict[str, Any]  # JSON Schema, less the null that makes it optional
    default: Any
    is_required: bool
    is_argument: bool
    is_id: bool  # no one would type it


def verbs_of_play() -> list[str]:
    return [name for name, verb in GRAMMAR.verbs().items() if verb.is_play]


@cache
def fields_of(name: str) -> tuple[CommandField, ...]:
    """Its arguments in their order, and then its options."""
    verb = GRAMMAR.look_up(name)
    if not (verb.command and verb.is_play):
        raise UsageError(f"`{name}` has no form.", "Type it as a line.")
    schemas = verb.command.model_json_schema()["properties"]
    fields = dict.fromkeys((*verb.args, *verb.own))
    return tuple(_field(verb, field, _bare(schemas[field])) for field in fields)


def _field(verb: Verb, name: str, schema: dict[str, Any]) -> CommandField:
    way = verb.own[name]
    option = next((option for field, option in verb.options.values() if field == name), None)
    return CommandField(
        name,
        way.label,
        option.help if option else "",
        way.names.name if way.names else "",
        schema,
        verb.defaults.get(name),
        name not in verb.defaults,
        isinstance(way, Arg),
        bool(option and option.is_id),
    )


def _bare(schema: dict[str, Any]) -> dict[str, Any]:
    """With its alternatives as one: a stat or a Circle is one list of terms."""
    merged = {key: value for key, value in schema.items() if key != "anyOf"}
    for other in (one for one in schema.get("anyOf", ()) if one.get("type") != "null"):
        terms = [*merged.get("enum", ()), *other.get("enum", ())]
        merged |= other | ({"enum": terms} if terms else {})
    return merged | ({"items": _bare(merged["items"])} if "items" in merged else {})
