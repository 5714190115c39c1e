"""A session told again, for those who were there and those who were not."""

from typing import Any

from journal import Campaign
from journal.domain.names import has_the_words, players_pc
from journal.viewing import View, viewing
from projections.recaps.chat import messages
from projections.recaps.markdown import markdown
from projections.recaps.retelling import changes, retell


def recap(
    campaign: Campaign,
    *,
    session: int | None = None,
    who: str | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> dict[str, Any]:
    """A session, the latest unless another is given, as data and in Markdown. With `who`, a PC
    or their player, it has only their part. `as_logged` tells it as the table then knew it."""
    with viewing(campaign, mc=mc) as view:
        view.check_session(session)
        if as_logged:  # it was then the latest, by any number
            view = view.at(
                session=view.state.session if session is None else session, as_logged=True
            )
            session = None
        pc = _pc(view, who) if who else None
        chapter = view.chapter(session)
        told = retell(view, chapter, pc)
    changed = {name: text for name, text in changes(chapter).items() if told["who"] in (None, name)}
    return told | {"changes": changed, "markdown": "\n".join(markdown(told))}


def recap_messages(
    campaign: Campaign,
    *,
    session: int | None = None,
    who: str | None = None,
    as_logged: bool = False,
    mc: bool = False,
) -> list[str]:
    """A recap's Markdown, in messages of at most 2,000 characters."""
    return messages(
        recap(campaign, session=session, who=who, as_logged=as_logged, mc=mc)["markdown"]
    )


def _pc(view: View, name: str) -> str:
    """A recap is for a player, so their name comes before an NPC's."""
    is_a_pcs = any(has_the_words(pc, name) for pc in view.state.pcs())
    played = None if is_a_pcs else players_pc(view.state, name)
    return (played or view.find(name, pc=True)).id
