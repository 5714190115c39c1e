"""Joining two copies of one campaign."""
