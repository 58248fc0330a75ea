"""Read batting tables and lists of results as people really save them. See docs/your-data.md."""

from helpers.readers.batting import read_batting
from helpers.readers.matches import read_matches

__all__ = ["read_batting", "read_matches"]
