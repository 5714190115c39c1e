"""`serve`: the live page over HTTP. It holds no rule of the game, and no permission."""
