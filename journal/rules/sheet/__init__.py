"""What changes on a character's sheet."""
