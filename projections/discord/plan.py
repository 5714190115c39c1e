"""The next request that would bring the channel nearer to what the journal says."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from journal.text.digest import digest
from journal.viewing import View
from projections.discord.outbox import Post, Recap
from projections.discord.wording import texts_of

_RECENT = 60  # posts


class Task(NamedTuple):
    how: Literal["posted", "edited", "deleted"]
    post: Post
    place: int  # among its messages
    text: str = ""

    @property
    def message_id(self) -> str:
        return "" if self.how == "posted" else self.post.messages[self.place].id

    @property
    def digest(self) -> str:
        return digest(self.text)


class _Wanted(NamedTuple):
    latest: int  # of the entries that it tells
    texts: list[str]
    digests: list[str]


class Plan:
    """It remembers what each post should say, until the journal changes at or before its entry."""

    def __init__(self) -> None:
        self._wanted: dict[tuple[str, Recap | None], _Wanted] = {}
        self._version: tuple[int, int] | None = None

    def update(self, view: View, posts: list[Post]) -> None:
        if self._version not in (None, view.version):
            first = view.retold_from(self._version)
            self._wanted = {key: one for key, one in self._wanted.items() if one.latest < first}
        self._version = view.version
        new = [post for post in posts if (post.entry, post.recap) not in self._wanted]
        for post, texts in zip(new, texts_of(view, new), strict=True):
            latest = view.entry_with(post.recap.until if post.recap else post.entry) or view.head
            self._wanted[post.entry, post.recap] = _Wanted(latest, texts, list(map(digest, texts)))

    def tasks(self, posts: list[Post]) -> list[Task]:
        """New posts keep their order. A rename, which can touch hundreds, does not hold them up."""

        def urgency(place: int, task: Task) -> int:
            if task.how == "edited":
                return 1 if place >= len(posts) - _RECENT or task.post.recap else 3
            return 0 if task.how == "deleted" else 2

        found = ((place, task) for place, post in enumerate(posts) for task in self._for(post))
        return [task for _, task in sorted(found, key=lambda one: urgency(*one))]

    def _for(self, post: Post) -> Iterator[Task]:
        _, texts, digests = self._wanted[post.entry, post.recap]
        for place, message in enumerate(post.messages):
            if place >= len(texts):
                yield Task("deleted", post, place)
            elif message.id and message.digest != digests[place]:
                yield Task("edited", post, place, texts[place])
        for place in range(len(post.messages), len(texts)):
            yield Task("posted", post, place, texts[place])
