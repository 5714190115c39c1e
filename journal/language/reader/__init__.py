"""The forgiving reader: from a line as people type it to a verb and its words."""
