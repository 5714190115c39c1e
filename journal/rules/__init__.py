"""The game. One file a topic holds its events, its commands and the decisions between them."""
