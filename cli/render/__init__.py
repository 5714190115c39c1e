"""Drawing data for a terminal."""
