"""The frame of play: sessions, options, reveals and imports."""
