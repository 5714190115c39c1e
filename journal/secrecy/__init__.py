"""Keeping the MC's secrets out of all that leaves the journal."""
