"""History in, data out. The names in `__all__` are public, and no others.

Each view takes a campaign, and gives what its verb's `--json` prints. `converse` takes any line.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Each is loaded when first used, so that logging a roll loads no view.
_SHARING_A_MODULE = {
    "Sheet": "views.sheet",
    "sheets": "views.sheet",
    "tables": "views.sql",
    "write_report": "report",
    **dict.fromkeys(("Reply", "converse"), "conversation"),
    **dict.fromkeys(("recap", "recap_messages"), "recaps"),
    **dict.fromkeys(("factions", "places"), "views.cast"),
    **dict.fromkeys(("advances", "offers", "options"), "views.moves"),
}

if TYPE_CHECKING:
    from journal.viewing import Sheet
    from projections.conversation import Reply, converse
    from projections.recaps import recap, recap_messages
    from projections.report import write_report
    from projections.views.about import about
    from projections.views.brief import brief
    from projections.views.cast import cast, factions, places
    from projections.views.debts import debts
    from projections.views.diff import diff
    from projections.views.downtime import downtime
    from projections.views.expect import expect
    from projections.views.export import export
    from projections.views.log import log
    from projections.views.moves import advances, moves, offers, options
    from projections.views.odds import odds
    from projections.views.replay import replay
    from projections.views.sheet import sheet, sheets
    from projections.views.sql import sql, tables
    from projections.views.stats import stats
    from projections.views.threads import threads
    from projections.views.vocabulary import vocabulary
    from projections.views.why import why
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'projections' has no attribute {name!r}")
        module = _SHARING_A_MODULE.get(name, f"views.{name}")
        return getattr(import_module(f"projections.{module}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Reply",
    "Sheet",
    "about",
    "advances",
    "brief",
    "cast",
    "converse",
    "debts",
    "diff",
    "downtime",
    "expect",
    "export",
    "factions",
    "log",
    "moves",
    "odds",
    "offers",
    "options",
    "places",
    "recap",
    "recap_messages",
    "replay",
    "sheet",
    "sheets",
    "sql",
    "stats",
    "tables",
    "threads",
    "vocabulary",
    "why",
    "write_report",
]
