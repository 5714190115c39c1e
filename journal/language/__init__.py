"""From words to commands, and back. It is one grammar for every way in."""
