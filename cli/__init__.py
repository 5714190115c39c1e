"""The program `shadows`. It holds no rule of the game, and all of it is private."""
