"""A session told again, for those who were there and those who were not."""

from typing import Any

from journal import Campaign
from journal.domain.names import has_the_words, players_pc
from journal.viewing import Chapter, View, viewing
from projections.recaps.chat import messages
from projections.recaps.markdown import markdown, story_markdown
from projections.recaps.retelling import changes, retell
from projections.recaps.story import story_of


def recap(
    campaign: Campaign,
    *,
    session: int | None = None,
    who: str | None = None,
    story: bool = False,
    as_logged: bool = False,
    mc: bool = False,
) -> dict[str, Any]:
    """A session, the latest unless another is given, as data and in Markdown. With `who`, a PC
    or their player, it has only their part. `as_logged` tells it as the table then knew it, and
    `story` leaves out the rolls and the bookkeeping."""
    with viewing(campaign, mc=mc) as view:
        view.check_session(session)
        if as_logged:  # it was then the latest, by any number
            view = view.at(
                session=view.state.session if session is None else session, as_logged=True
            )
            session = None
        return recap_of(view, view.chapter(session), who and pc_called(view, who), story=story)


def recap_of(view: View, chapter: Chapter, pc: str | None, *, story: bool) -> dict[str, Any]:
    if story:
        told = story_of(view, chapter, pc)
        return told | {"markdown": "\n".join(story_markdown(told))}
    told = retell(view, chapter, pc)
    changed = {name: text for name, text in changes(chapter).items() if told["who"] in (None, name)}
    return told | {"changes": changed, "markdown": "\n".join(markdown(told))}


def recap_messages(
    campaign: Campaign,
    *,
    session: int | None = None,
    who: str | None = None,
    story: bool = False,
    as_logged: bool = False,
    mc: bool = False,
) -> list[str]:
    """A recap's Markdown, in messages of at most 2,000 characters."""
    told = recap(campaign, session=session, who=who, story=story, as_logged=as_logged, mc=mc)
    return messages(told["markdown"])


def pc_called(view: View, name: str) -> str:
    """A recap is for a player, so their name comes before an NPC's."""
    is_a_pcs = any(has_the_words(pc, name) for pc in view.state.pcs())
    played = None if is_a_pcs else players_pc(view.state, name)
    return (played or view.find(name, pc=True)).id
