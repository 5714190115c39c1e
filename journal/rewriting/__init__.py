"""Changing what is inside stored entries: their words, to erase them, and their numbers."""
