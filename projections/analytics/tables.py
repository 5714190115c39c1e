"""Every SQL table."""

from projections.analytics import play_tables  # isort: skip
from projections.analytics import city_tables
from projections.analytics.declaring import TABLES, Column

__all__ = ["TABLES", "Column", "city_tables", "play_tables"]
