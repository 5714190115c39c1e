"""A playbook's moves and advances."""
