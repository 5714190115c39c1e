"""A module a view. None loads DuckDB until it is called."""
