"""The log of entries, and the story that it tells once every correction is taken into account."""
