"""History in, data out. The names in `__all__` are public, and no others.

Each view takes a campaign, and gives what its verb's `--json` prints. `converse` takes any line.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Each is loaded when first used, so that logging a roll loads no view. One that is not
# here has a module of its own name in `views`.
_MODULES = {
    **dict.fromkeys(("Reply", "converse"), "conversation"),
    **dict.fromkeys(("recap", "recap_messages"), "recaps"),
    **dict.fromkeys(("cast", "clocks", "debts", "factions", "places", "threads"), "views.city"),
    **dict.fromkeys(("Sheet", "diff", "expect", "sheet", "why"), "views.sheets"),
    **dict.fromkeys(("post_recap", "posting", "update_posts"), "discord"),
    "export_vault": "vault",
    "export": "analytics.exports",
    "sql": "analytics.sandbox",
    "stats": "analytics.stats",
    "tables": "analytics.tables",
    "write_report": "report",
}

if TYPE_CHECKING:
    from journal.viewing import Sheet
    from projections.analytics.exports import export
    from projections.analytics.sandbox import sql
    from projections.analytics.stats import stats
    from projections.analytics.tables import tables
    from projections.conversation import Reply, converse
    from projections.discord import post_recap, posting, update_posts
    from projections.recaps import recap, recap_messages
    from projections.report import write_report
    from projections.vault import export_vault
    from projections.views.about import about
    from projections.views.advances import advances
    from projections.views.brief import brief
    from projections.views.city import cast, clocks, debts, factions, places, threads
    from projections.views.downtime import downtime
    from projections.views.log import log
    from projections.views.moves import moves
    from projections.views.odds import odds
    from projections.views.offers import offers
    from projections.views.options import options
    from projections.views.replay import replay
    from projections.views.search import search
    from projections.views.secrets import secrets
    from projections.views.setup import setup
    from projections.views.sheets import diff, expect, sheet, sheets, why
    from projections.views.vocabulary import vocabulary
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'projections' has no attribute {name!r}")
        module = _MODULES.get(name, f"views.{name}")
        return getattr(import_module(f"projections.{module}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Reply", "Sheet", "about", "advances", "brief", "cast", "clocks", "converse", "debts", "diff",
    "downtime", "expect", "export", "export_vault", "factions", "log", "moves", "odds", "offers",
    "options", "places", "post_recap", "posting", "recap", "recap_messages", "replay", "search",
    "secrets", "setup", "sheet", "sheets", "sql", "stats", "tables", "threads", "update_posts",
    "vocabulary", "why", "write_report",
]  # fmt: skip
