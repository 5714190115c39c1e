"""Sending what the outbox has, one request at a time."""

import math
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from journal import Campaign, RefusedError, UsageError
from journal.viewing import View, viewing
from projections.discord import webhook
from projections.discord.outbox import Contents, Kind, Message, Outbox
from projections.discord.plan import Plan, Task
from projections.discord.webhook import Webhook, read_address

_LONGEST_PAUSE = 30.0  # seconds between tries, in an outage


class Trouble(NamedTuple):
    address: str
    error: webhook.WebhookError
    is_a_change: bool = False  # to a message that is there

    @property
    def message(self) -> str:
        return f"The address to post to {self.error}."

    @property
    def text(self) -> str:
        return f"{self.message} {self.hint}"

    @property
    def hint(self) -> str:
        if isinstance(self.error, webhook.DeadError):
            return (
                "Nothing more is sent to it. Copy the webhook's URL again, and put it after --post."
            )
        if isinstance(self.error, webhook.RejectedError):
            stays = "It still says what it did, so delete it in Discord yourself."
            return stays if self.is_a_change else "That one is passed over."
        kept = "Nothing is lost: what waits is sent in order, at the latest with the next --post."
        if isinstance(self.error, webhook.UnansweredError):
            return f"{kept} One message may then show twice."
        is_unreachable = isinstance(self.error, webhook.UnreachableError)
        return f"{kept} If the address is wrong, give it again." if is_unreachable else kept


class Progress(NamedTuple):
    waiting: list[Task]
    pause: float = 0.0  # seconds until one of them can be tried
    trouble: Trouble | None = None


class Sender:
    def __init__(self, campaign: Campaign, *, retries: bool = True) -> None:
        with viewing(campaign, mc=False) as view:
            view.require_real()
            self.outbox = Outbox(campaign.location, view.lasting_id(1))
        self._campaign, self._plan = campaign, Plan()
        self._webhooks: dict[str, Webhook] = {}
        self._own: dict[Kind, str] = {}
        self._earlier: dict[Kind, str] = {}
        self._failures = Counter[str]()
        self._next_try: dict[str, float] = {}
        self._retries = retries
        self.done = Counter[str]()

    def close(self) -> None:
        for hook in self._webhooks.values():
            hook.close()

    def choose(self, contents: Contents, kind: Kind, typed: str | None) -> str:
        """The address that was given, which is remembered; or else the one that was."""
        address = read_address(typed) if typed else contents.address_for(kind)
        if address is None:
            raise UsageError(
                "No address has been given to post to.",
                "In Discord, open the channel's settings, then Integrations and Webhooks. Copy a "
                "webhook's URL, and put it after --post.",
            )
        if address in contents.dead and not typed:
            raise RefusedError(
                "The address that was remembered no longer works.",
                "Copy a new webhook's URL, and put it after --post.",
            )
        self._own[kind], self._earlier = address, dict(contents.addresses)
        if typed:
            contents.addresses[kind] = address
            contents.dead = [other for other in contents.dead if other != address]
        return address

    def try_again_now(self) -> None:
        self._next_try.clear()

    def step(self, look: Callable[[View, Contents], object] | None = None) -> Progress:
        """The journal is read just before the request, and is never held during it."""
        with self.outbox.alone() as contents:
            with viewing(self._campaign, mc=False) as view:
                if look:
                    look(view, contents)
                self._plan.update(view, contents.posts)
            due = self._due(contents)
            pauses = {address: self._pause(contents, address) for _, address in due}
            for task, address in due:
                if not pauses[address]:
                    trouble = self._attempt(contents, task, address)
                    return Progress([task for task, _ in self._due(contents)], 0, trouble)
            return Progress([task for task, _ in due], min(pauses.values(), default=0))

    def _due(self, contents: Contents) -> list[tuple[Task, str]]:
        def address_of(task: Task) -> str | None:
            post = task.post
            return post.address or self._own.get(post.kind) or contents.address_for(post.kind)

        addressed = ((task, address_of(task)) for task in self._plan.tasks(contents.posts))
        return [(task, to) for task, to in addressed if to and to not in contents.dead]

    def out_of_reach(self) -> int:
        """How many messages are out of date at an address that no longer works."""
        with self.outbox.alone() as contents:
            with viewing(self._campaign, mc=False) as view:
                self._plan.update(view, contents.posts)
            tasks = self._plan.tasks(contents.posts)
            return sum(one.how != "posted" and one.post.address in contents.dead for one in tasks)

    def _pause(self, contents: Contents, address: str) -> float:
        then = max(contents.not_before.get(address, 0), self._next_try.get(address, 0))
        return max(0, then - time.time())

    def _attempt(self, contents: Contents, task: Task, address: str) -> Trouble | None:
        hook = self._webhooks.get(address) or self._webhooks.setdefault(address, Webhook(address))
        try:
            self._carry_out(hook, task, address)
        except webhook.BusyError as busy:
            contents.not_before[address] = time.time() + busy.seconds
            return Trouble(address, busy)
        except webhook.UnreachableError as outage:
            pause = min(2 ** self._failures[address], _LONGEST_PAUSE) if self._retries else math.inf
            self._next_try[address] = time.time() + pause
            self._failures[address] = min(self._failures[address] + 1, 10)
            return Trouble(address, outage)
        except webhook.WebhookError as error:
            may_work = contents.has_used(address) or not isinstance(error, webhook.PuzzlingError)
            if isinstance(error, webhook.RejectedError) and may_work:
                _note(task, address, task.message_id)
                return Trouble(address, error, task.how != "posted")
            self._give_up(contents, address)
            return Trouble(address, webhook.DeadError(error))
        del self._failures[address]
        contents.not_before.pop(address, None)
        if hook.rest_seconds:
            contents.not_before[address] = time.time() + hook.rest_seconds
        return None

    def _carry_out(self, hook: Webhook, task: Task, address: str) -> None:
        messages = task.post.messages
        if task.how == "posted":
            _note(task, address, hook.post(task.text))
        elif task.how == "deleted":
            if task.message_id:
                hook.delete(task.message_id)
            _note(task, address, "")
        elif hook.edit(task.message_id, task.text):
            _note(task, address, task.message_id)
        elif messages[task.place].digest:  # someone deleted it, and no one has asked for it again
            messages[task.place].id = ""
            return
        else:
            del messages[task.place]
            return
        self.done[task.how] += 1

    def _give_up(self, contents: Contents, address: str) -> None:
        """One that never worked was mistyped, and must not cost the user the one before."""
        contents.dead.append(address)
        if not contents.has_used(address):
            if self._own.get("recap") == address:
                contents.posts = [post for post in contents.posts if post.address or not post.recap]
            if address in self._own.values():
                contents.addresses = {k: a for k, a in self._earlier.items() if a != address}


def _note(task: Task, address: str, message: str) -> None:
    """That a task is done."""
    sent = [] if task.how == "deleted" else [Message(id=message, digest=task.digest)]
    task.post.messages[task.place : task.place + 1] = sent
    task.post.address = address
