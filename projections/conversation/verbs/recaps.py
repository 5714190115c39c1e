"""Telling a night again, and posting it."""

from typing import Any

import projections
from journal import UsageError
from journal.language.lexicon import Known
from journal.language.syntax import Opt, ParsedLine, verb
from journal.language.verbs.common import ONLY_SESSION
from journal.text import values
from journal.text.wording import counted, either
from projections.conversation.answers import Answer, saying
from projections.conversation.talk import Talk
from projections.conversation.verbs.past import AS_LOGGED


def what_was_sent(done: dict[str, Any]) -> list[str]:
    ways = [how for how in ("posted", "edited", "deleted") if done[how]]
    sent = either((f"{how} {counted(done[how], 'message')}" for how in ways), "and")
    return [*([f"{sent.capitalize()}."] if ways else []), *done["notices"]]


def post_option(what: str) -> Opt:
    about = f"Post {what} to a Discord webhook. The address is remembered."
    return Opt("--post", about, "[ADDRESS]", holds_terminal=True, alone="")


@verb(
    "recap --story",
    session=ONLY_SESSION,
    who=Opt(
        "--who", "Tell only this PC's part, with their Debts.", "WHO", values.name, names=Known.PC
    ),
    story=Opt("--story", "Tell only the story, with no rolls or bookkeeping."),
    as_logged=AS_LOGGED,
    chat=Opt("--chat", "Cut it into messages of at most 2,000 characters."),
    post=post_option("it"),
)
def recap(
    talk: Talk, line: ParsedLine, chat: bool = False, post: str | None = None, **only: Any
) -> Answer:
    """Tell a session in Markdown, for the group's chat or wiki: the latest, unless you say."""
    if post is not None:
        return _post(talk, line, post, only)
    if not chat:
        told = projections.recap(talk.campaign, mc=line.mc, **only)
        return saying(told, *told["markdown"].split("\n"))
    messages = projections.recap_messages(talk.campaign, mc=line.mc, **only)
    lines: list[str] = []
    for number, message in enumerate(messages, 1):
        lines += [f"----- Message {number} of {len(messages)} -----", *message.split("\n"), ""]
    return saying(messages, *lines[:-1])


def _post(talk: Talk, line: ParsedLine, address: str, only: dict[str, Any]) -> Answer:
    if "as_logged" in only:
        raise UsageError("What is posted follows your corrections.", "Leave out --as-logged.")
    done = projections.post_recap(talk.campaign, address or None, **only)
    secrets = ["Secrets are never posted, so it has none."] if line.mc else []
    return saying(done, *what_was_sent(done), *secrets)
