"""The MC's forms for an entry: undoing, correcting and revealing it."""

from collections.abc import Iterator, Sequence

from journal.domain.command import Command
from journal.domain.follow_up import Proposal, propose
from journal.domain.several import Several
from journal.rules.story.reveal import Reveal
from journal.viewing import Hidden, View
from projections.live import forms
from projections.live.command_forms import CommandForms
from projections.live.forms import Form, fetched, form, words
from projections.views.command_fields import verbs_of_play

_WHY = words("Why the correction?", "why")


def undoing(view: View) -> Form:
    if not (latest := view.to_undo()):
        return form("Undo", propose("undo"), idle="There is nothing to take back.")
    entry, author = latest
    command = propose("undo", entry=entry, yes=True)
    about = f"The latest entry is #{entry}, which {author} logged."
    return form("Undo", command, about=about, review=True, submit="Take it back")


def for_an_entry(view: View, entry: int, *, is_a_moment: bool) -> Iterator[Form]:
    """Each correction is of the version that is on the screen."""
    as_of = view.version_of(entry)
    yield fetched("Amend", "amending", entry=entry)
    if entry == 1:
        return
    strike = propose("strike", entries=[entry, entry], as_of=as_of)
    about = "It leaves the story. Later entries stand as they were played."
    yield form("Strike", strike, _WHY, about=about, review=True, submit="Strike it")
    if is_a_moment:
        off = entry in view.state.stars
        star = propose("star", entry=entry, off=off)
        yield form("Take the star off" if off else "Star", star, review=True)
    if not view.is_secret(entry):
        hide = propose("amend", entry=entry, secret=True, as_of=as_of)
        about = "It leaves the players' pages and recaps, and this screen while Secrets is off."
        yield form("Make secret", hide, about=about, review=True, submit="Make it secret")
    yield fetched("Put one before", "form", before=entry)
    yield forms.panel("Sheets and Debts then", "then", entry=entry)


def amending(view: View, entry: int) -> Form:
    title, amend = f"Amend #{entry}", propose("amend", entry=entry, as_of=view.version_of(entry))
    commands = view.commands_of(entry)
    if not commands or any(one.verb not in verbs_of_play() for one in commands):
        why = "Its own words cannot be put in a form. You can strike it, and log it again."
        hidden = "Part of it may be secret. Turn Secrets on to amend it."
        return form(title, amend, idle=why if view.mc or commands else hidden)
    made = CommandForms(view)
    # An amendment keeps a secret by itself, and the Debt's version was that of its own time.
    parts = [made.form(_without(one, "as_of", "secret"), ["secret"]) for one in commands]
    return form(title, amend, _WHY, parts=parts, review=True, submit="Amend it")


def _without(command: Proposal, *fields: str) -> Proposal:
    return command.but(data={k: value for k, value in command.data.items() if k not in fields})


def revealing(title: str, reveals: Sequence[Command]) -> Form:
    about = "The players will see it, on their pages and in the recaps."
    command = Several.of(reveals).proposed()
    return form(title, command, about=about, review=True, submit="Reveal it")


def revealing_whole(parts: Sequence[Hidden]) -> Form:
    """All that one entry hides."""
    entries = sorted({reveal.entry for part in parts for reveal in part.reveals})
    title = "Reveal all" if parts[1:] else "Reveal"
    return revealing(title, [Reveal(entry=entry) for entry in entries])
