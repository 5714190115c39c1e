"""Help, drawn from what each verb declares."""

import textwrap

from journal.language.grammar import Grammar
from journal.language.syntax import HELP, Verb

# In the order in which a table meets them. A verb that is not here comes at the end of Play.
_GROUPS = {
    "Campaign and cast": """init setup pick pc npc place faction hub session scene note star
        time-passes shift clock tick set adjust learn alias rename merge reveal retire die revive
        option""",
    "Play": """roll take use assist hinder harm heal scar corrupt mark intimacy advance forward
        ongoing hold spend drop debt cash honor refuse forfeit forgive transfer""",
    "The city": "detail link unlink gear asset rumor threat thread resolve",
    "History": "undo redo amend strike insert erase log replay diff why expect",
    "Views": """brief search about sheet debts cast odds help places factions threads clocks secrets
        downtime moves advances offers options""",
    "After play": "stats recap report sql tables",
    "Files": "play serve run import demo export sync restore verify rebuild",
}

_IN_A_SHELL = """\
Usage: shadows [-j JOURNAL] VERB ...

A session journal for Urban Shadows. New here? Try `shadows demo`; then
`shadows init TITLE` and `shadows play`. `shadows help VERB` explains a verb."""
_OPENINGS = {
    "shell": _IN_A_SHELL,
    "prompt": "`help VERB` explains one. `quit` leaves.",
    "afar": "`help VERB` explains one.",
}
_FIRST_NIGHT = {
    "init Harbor Lights": "Start a campaign",
    "setup": "Set up the table and its PCs, step by step",
    "pc Ada wolf +blood +night": "Add a PC",
    "npc Rook power 2": "Add an NPC",
    "play --serve --lan": "Open the prompt, and the players' page",
    "session start": "Open the night; `session end` closes it",
    "roll Ada cool 4,3": "Log a roll",
    "harm Ada 2 shot": "Log harm",
    "debt Ada owes Rook a ward": "Log a Debt",
    "note The bell rings": "Write something down",
    "sheet Ada": "Show a sheet",
    "undo": "Take back the latest entry",
    "recap": "Write up the night",
}
_OPTIONS = """\
  -j, --journal PATH    A file or a PostgreSQL address. Else SHADOWS_JOURNAL,
                        else the *.shadows file in this folder or above it.
  --install-completion  Let your shell complete verbs and names.
  --version             Show the version.

After any verb: --json for scripts, --mc to include secrets, and on one that
logs, --dry-run. Any line of play takes --secret."""


def grouped(grammar: Grammar) -> dict[str, list[Verb]]:
    left = dict(grammar.verbs())
    found = {g: [left.pop(n) for n in names.split() if n in left] for g, names in _GROUPS.items()}
    return found | {"Play": [*found["Play"], *left.values()]}


def summary(verb: Verb) -> str:
    return verb.paragraphs[0].partition(". ")[0].partition(": ")[0].rstrip(".")


def overview(grammar: Grammar, place: str) -> list[str]:
    lines = [*_OPENINGS[place].split("\n"), "", "A first night"]
    for line, text in _FIRST_NIGHT.items():
        if place == "shell" or line.split()[0] not in ("init", "play"):
            lines.append(f"  {line:<28} {text}")
    lines += ["", *_OPTIONS.split("\n")] if place == "shell" else []
    for group, verbs in grouped(grammar).items():
        lines += ["", group] if verbs else []
        for verb in verbs:
            lines += _wrapped(summary(verb), f"  {verb.name:<12} ")
            if verb.example != verb.name:
                lines.append(f"{'':<17}{verb.example}")
    return lines


def about(verb: Verb) -> list[str]:
    # A no-break space keeps an option with its value.
    spelt = verb.usage.replace(" ", "\xa0").replace("\xa0[", " [")
    lines = [line.replace("\xa0", " ") for line in _wrapped(spelt, "Usage: ")]
    for text in verb.paragraphs:
        lines += ["", *_wrapped(text)]
    lines.append("")
    for option in (*(option for _, option in verb.options.values()), *verb.common):
        if option is not HELP:
            lines += _wrapped(option.help, f"  {f'{option.flag} {option.label}':<26} ")
    return [*lines, "", f"Example: {verb.example}"]


def _wrapped(text: str, label: str = "") -> list[str]:
    indent = " " * len(label)
    return textwrap.wrap(
        text, 79, initial_indent=label, subsequent_indent=indent, break_on_hyphens=False
    )
