"""Rumors, threats and other loose ends."""

from typing import Any

from journal import Campaign
from journal.domain.state import State
from journal.viewing import viewing


def threads(campaign: Campaign, *, all: bool = False, mc: bool = False) -> list[dict[str, Any]]:
    """The open threads, oldest first. `all` adds those that are resolved."""
    with viewing(campaign, mc=mc) as view:
        return thread_rows(view.state, view.public_state, resolved=all)


def thread_rows(state: State, public: State, *, resolved: bool = False) -> list[dict[str, Any]]:
    return [
        {
            "entry": thread.entry,
            "kind": thread.sort,
            "text": thread.text,
            "session": thread.session or None,
            "open": thread.outcome is None,
            "outcome": thread.outcome,
            "secret": thread.id not in public.threads,
        }
        for thread in state.threads.values()
        if resolved or thread.outcome is None
    ]
