"""The verbs that show something or handle files. Those that log play are in the journal."""
