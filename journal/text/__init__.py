"""Users' text: comparing it, quoting it, and reading it from a word or a file."""
