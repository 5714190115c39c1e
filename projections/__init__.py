"""History in, data out. The names in `__all__` are public, and no others."""

from projections._api import sheet, sheets
from projections._sheets import Sheet

__all__ = ["Sheet", "sheet", "sheets"]
