"""Places, factions, clocks and loose ends."""
