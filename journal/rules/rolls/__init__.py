"""Everything that throws dice."""
