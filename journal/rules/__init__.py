"""The game, by subject. A topic is a file of events, commands and the decisions between them."""
