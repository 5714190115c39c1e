"""Views as plain text, for a terminal or a chat."""
