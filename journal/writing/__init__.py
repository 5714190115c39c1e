"""The write side: from a command to a stored entry and its receipt."""
