"""How each command is typed: its arguments, its options, and the ways to say it in English."""
