"""`make reference`: the manual's reference page, from what verbs, events and tables declare."""

from collections.abc import Iterable, Iterator, Sequence

from cli.app import PROGRAM
from journal.catalog import EVENTS
from journal.language.syntax import DRY_RUN, JSON, MC, SECRET, Verb
from projections.analytics.definitions import Narrowing, definitions
from projections.analytics.tables import TABLES
from projections.conversation.help import topics, untaught

_OPENING = """\
# Reference

This page is for looking things up. It lists every [verb](#verbs), as `shadows help VERB` does. For
programmers it also lists the [events](#events) and the [SQL tables](#sql-tables), and
[Scripts](python.md#scripts-in-other-languages) has the JSON and the exit statuses. The page is made
from the program's own help, by `make reference`.

## Verbs

In a usage, a word in capitals stands for something that you fill in, and you may leave out whatever
is in square brackets. For example, `harm WHO N [TEXT]` can be typed as `harm Ada 2 a silver knife`.

If an option's value has several words, put it in quotes. The TEXT at the end of a line needs none.
Everything after `--` is taken as text. Wherever a verb wants an entry's number, `last` means the
latest entry of play that has not been taken back.

To choose a journal, put `-j PATH` before the verb. The options below go after the verb. `--dry-run`
is only for a verb that logs something, and `--secret` only for a line of play or `amend`."""


def reference() -> str:
    return "\n\n".join((_OPENING, *_verbs(), *_events(), *_tables())) + "\n"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (headings, ["---"] * len(headings), *rows)
    return "\n".join(f"| {' | '.join(_escaped(cell) for cell in line)} |" for line in lines)


def _escaped(cell: str) -> str:
    return " ".join(cell.split()).replace("|", "\\|")


def _verbs() -> Iterator[str]:
    yield _table(
        ("Option", "What it does"), ((f"`{o.flag}`", o.help) for o in (DRY_RUN, JSON, MC, SECRET))
    )
    for topic in topics(PROGRAM).values():
        if topic.verbs:
            yield f"### {topic.title}"
        for verb in topic.verbs:
            yield from _verb(verb)
    yield "### Verbs that you need not learn"
    for name, line in untaught().items():
        yield from _verb(PROGRAM.look_up(name))
        yield f"This does the same: `{line}`"


def _verb(verb: Verb) -> Iterator[str]:
    yield f"#### {verb.name}"
    yield verb.paragraphs[0]
    yield f"Example: `{verb.example}`"
    yield from verb.paragraphs[1:]
    yield f"```\n{verb.usage}\n```"
    if options := [o for o in verb.offered.values() if o not in (SECRET, *verb.common)]:
        yield "\n".join(f"- `{option.flag}`: {option.help}" for option in options)


def _events() -> Iterator[str]:
    yield "## Events"
    yield (
        "A stored event names a character by a lasting id. `--json` gives the present name "
        "instead, with the id beside it: `who` and `who_id`."
    )
    yield _table(
        ("Kind", "Meaning", "Fields"),
        (
            (f"`{kind}`", event.__doc__ or "", ", ".join(event.model_fields))
            for kind, event in sorted(EVENTS.items())
        ),
    )


def _tables() -> Iterator[str]:
    yield "## SQL tables"
    for name, table in TABLES.items():
        yield f"### {name}\n\n{table.meaning}"
        yield _table(("Column", "Type", "Meaning"), table.columns)
    yield "## SQL views and macros"
    yield (
        "Our reports share these, and [a query of yours](sql.md) may use them. `DESCRIBE NAME` "
        "gives a view's columns."
    )
    yield _table(
        ("Name", "Meaning"), ((f"`{d.name}`", d.meaning) for d in definitions(Narrowing()))
    )


if __name__ == "__main__":
    print(reference(), end="")
