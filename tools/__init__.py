"""For maintainers: the benchmark, and what generates part of the manual. None of it ships."""
