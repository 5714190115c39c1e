"""A verb written back as a line that has only one reading."""

from collections.abc import Iterable
from typing import Any

from journal.language.syntax import Verb, syntax
from journal.text.matching import quote


def spell(verb: Verb, switches: Iterable[str] = ()) -> str:
    form, words, text = syntax(type(verb)), [verb.verb], []
    stated = verb.stated()
    given = {field: stated[field] for field in form.own if field in stated}
    flags = dict(form.options.values())
    for field, arg in form.args.items():
        if field in given and field not in flags:
            value = _word(given.pop(field))
            if arg.rest:
                text += [value] * bool(value)
            else:
                words += [*arg.after.split(), quote(value)]
                if (
                    arg.names
                    and arg.names.is_someone
                    and any(f in given for f in form.args if f not in flags)
                ):
                    words[-1] = f'"{value}"'  # so that it cannot run on into the next word
    for field, value in given.items():
        for one in value if flags[field].many else [value]:
            words += (
                [flags[field].flag, quote(_word(one))]
                if flags[field].label
                else [flags[field].flag]
            )
    return " ".join([*words, *switches, *["--"] * bool(text), *text])


def _word(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
