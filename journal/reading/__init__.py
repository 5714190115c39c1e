"""The read side: the story as it may be shown."""
