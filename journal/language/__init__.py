"""The command language: one grammar for the shell, the prompt, session files and Python."""
