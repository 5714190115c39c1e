"""How each command is typed: its arguments and its options. `english` has other ways to say it."""
