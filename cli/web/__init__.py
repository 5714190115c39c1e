"""`serve`: the live page over HTTP. What a player may log is the journal's to judge."""
