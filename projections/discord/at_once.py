"""Posting while the user waits: a recap, or whatever is out of date."""

import math
import time
from contextlib import closing
from typing import Any

from journal import Campaign, RefusedError, StorageError
from journal.text.wording import counted
from journal.viewing import viewing
from projections.discord import webhook
from projections.discord.outbox import Contents, Post, Recap
from projections.discord.plan import Task
from projections.discord.sender import Sender, Trouble
from projections.recaps import pc_called

PATIENCE_SECONDS = 30.0  # of being told to wait, with nothing going out


def send_recap(
    campaign: Campaign, address: str | None, session: int | None, who: str | None, story: bool
) -> dict[str, Any]:
    with viewing(campaign, mc=False) as view:
        view.check_session(session)
        pc = view.lasting_id(pc_called(view, who)) if who else None
        entry = view.lasting_id(view.chapter(session).opened_by)
        recap = Recap(who=pc, story=story, until=view.lasting_id(view.head))
    with closing(Sender(campaign, retries=False)) as sender:
        with sender.outbox.alone() as contents:
            to = sender.choose(contents, "recap", address)
            _ask_for(contents, Post(entry=entry, recap=recap), to)
        waiting, troubles = _send(sender)
    own = [one for one in troubles if one.address in (to, "")]
    for trouble in own:
        if isinstance(trouble.error, webhook.DeadError | webhook.RejectedError):
            raise RefusedError(trouble.message, trouble.hint)
    if own and any((task.post.entry, task.post.recap) == (entry, recap) for task in waiting):
        raise StorageError(own[-1].message, own[-1].hint)
    return _report(sender, waiting, troubles)


def send_all(campaign: Campaign) -> dict[str, Any]:
    with closing(Sender(campaign, retries=False)) as sender:
        report = _report(sender, *_send(sender))
        if count := sender.out_of_reach():
            report["notices"].append(
                f"{counted(count, 'message')} cannot be changed, as the webhook no longer works. "
                "Delete in Discord whatever should not be there."
            )
        return report


def _ask_for(contents: Contents, new: Post, address: str) -> None:
    """It takes the place of the same session's in that channel, and of one that was never sent."""

    def is_replaced(post: Post) -> bool:
        is_the_same = post.recap and new.recap and post.recap.who == new.recap.who
        return bool(is_the_same) and post.entry == new.entry and post.address in (address, None)

    for old in filter(is_replaced, contents.posts):
        # With no digest each is written again, which shows whether someone has deleted it.
        new.messages += [one.model_copy(update={"digest": ""}) for one in old.messages if one.id]
        new.address = new.address or old.address
    contents.posts = [*(post for post in contents.posts if not is_replaced(post)), new]


def _send(sender: Sender) -> tuple[list[Task], list[Trouble]]:
    """Gives what still waits, and what went wrong."""
    troubles: list[Trouble] = []
    deadline, sent = time.monotonic() + PATIENCE_SECONDS, 0
    while True:
        progress = sender.step()
        troubles += [progress.trouble] if progress.trouble else []
        if sender.done.total() > sent:
            deadline, sent = time.monotonic() + PATIENCE_SECONDS, sender.done.total()
        if not progress.waiting or time.monotonic() + progress.pause > deadline:
            break
        time.sleep(progress.pause)
    lasting = [one for one in troubles if not isinstance(one.error, webhook.BusyError)]
    if progress.waiting and progress.pause < math.inf:
        lasting.append(Trouble("", webhook.BusyError(progress.pause)))
    return progress.waiting, lasting


def _report(sender: Sender, waiting: list[Task], troubles: list[Trouble]) -> dict[str, Any]:
    done = {how: sender.done[how] for how in ("posted", "edited", "deleted")}
    notices = dict.fromkeys(one.text for one in troubles)
    return done | {"waiting": len(waiting), "notices": list(notices)}
