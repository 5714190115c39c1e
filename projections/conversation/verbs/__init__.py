"""The verbs that show something. Each is a function of the talk, the line and its own fields."""
