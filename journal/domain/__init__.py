"""The kernel that every topic of the game is written in: commands, events and the state."""
