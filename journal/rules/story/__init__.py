"""The frame of play: sessions, options, reveals, stars and imports."""
