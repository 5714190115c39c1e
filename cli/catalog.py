"""Every verb of the program: the journal's, and those that show something or handle files."""

from journal.catalog import CATALOG
from journal.domain.catalog import Catalog

# Loaded one by one until the verb turns up, so that logging a roll loads none.
PROGRAM = Catalog(
    *CATALOG.topics,
    later=[
        "cli.verbs.sheets",
        "cli.verbs.history",
        "cli.verbs.table",
        "cli.verbs.city",
        "cli.verbs.playbooks",
        "cli.verbs.analytics",
        "cli.verbs.hosting",
        "cli.verbs.files",
        "cli.verbs.backup",
    ],
)
all_verbs = PROGRAM.verbs
