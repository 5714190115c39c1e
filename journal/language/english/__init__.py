"""The English that the reader knows, as data, and the patterns that it is written in."""
