"""The views that are plain data. Those that need DuckDB are in `analytics`."""
