"""The game. One file a topic holds its events, its commands and the decisions between them."""

# Importing a topic registers its events and verbs.
from journal._rules import (  # noqa: F401
    advances,
    aid,
    cast,
    circles,
    clocks,
    corruption,
    debts,
    fate,
    harm,
    identity,
    imports,
    intimacy,
    modifiers,
    overrides,
    refusals,
    rolls,
    secrets,
    story,
)
